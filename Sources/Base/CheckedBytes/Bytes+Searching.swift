import CSystem
import Libc

extension Bytes {
    /// From this length, `memmem` beats looking for the first byte and comparing the rest.
    @inlinable static var longNeedle: Int { 7 }

    @inlinable package func firstIndex(of byte: UInt8, from offset: Int = 0) -> Int? {
        guard holds(1, at: offset), let hit = memchr(start + offset, Int32(byte), count - offset) else { return nil }
        return UnsafeRawPointer(hit) - start
    }

    /// The offset of the first occurrence of `text`, which must not be empty.
    @inlinable package func firstIndex(of text: StaticString, from offset: Int = 0) -> Int? {
        let needle = Bytes(literal: text)
        guard needle.count < Self.longNeedle else { return firstIndex(of: needle, from: offset) }
        var next = offset
        while let hit = firstIndex(of: needle[0], from: next) {
            if needle.count == 1 || matches(text, at: hit) { return hit }
            next = hit + 1
        }
        return nil
    }

    /// The offset of the first occurrence of `needle`.
    @usableFromInline package func firstIndex(of needle: Bytes, from offset: Int = 0) -> Int? {
        guard holds(needle.count, at: offset) else { return nil }
        return search_memory(start + offset, count - offset, needle.start, needle.count).map { hit in hit - start }
    }

    @inlinable package func lastIndex(of character: Unicode.Scalar) -> Int? {
        var offset = count - 1
        while offset >= 0 {
            if byte(at: offset) == character { return offset }
            offset &-= 1
        }
        return nil
    }

    @inlinable package func contains(_ text: StaticString) -> Bool {
        firstIndex(of: text) != nil
    }

    /// Whether `text` appears at `offset`.
    @inlinable package func matches(_ text: StaticString, at offset: Int) -> Bool {
        holds(text.utf8CodeUnitCount, at: offset) && memcmp(start + offset, text.utf8Start, text.utf8CodeUnitCount) == 0
    }

    @inlinable package func starts(with text: StaticString) -> Bool {
        matches(text, at: 0)
    }

    @inlinable package func starts(with other: Bytes) -> Bool {
        other.count <= count && memcmp(start, other.start, other.count) == 0
    }

    @inlinable package func ends(with text: StaticString) -> Bool {
        matches(text, at: count - text.utf8CodeUnitCount)
    }

    @inlinable package func equals(_ text: StaticString) -> Bool {
        count == text.utf8CodeUnitCount && starts(with: text)
    }
}

/// Comparisons without regard to ASCII case. Each `text` must be in lower case.
extension Bytes {
    @inlinable package func matchesIgnoringCase(_ text: StaticString, at offset: Int) -> Bool {
        guard holds(text.utf8CodeUnitCount, at: offset) else { return false }
        for index in 0..<text.utf8CodeUnitCount where self[offset + index].lowercased != text.utf8Start[index] {
            return false
        }
        return true
    }

    @inlinable package func startsIgnoringCase(with text: StaticString) -> Bool {
        matchesIgnoringCase(text, at: 0)
    }

    @inlinable package func endsIgnoringCase(with text: StaticString) -> Bool {
        matchesIgnoringCase(text, at: count - text.utf8CodeUnitCount)
    }

    @inlinable package func endsIgnoringCase(with ending: Bytes) -> Bool {
        let offset = count - ending.count
        return offset >= 0
            && ending.indices.reversed().allSatisfy { index in self[offset + index].lowercased == ending[index] }
    }

    @inlinable package func equalsIgnoringCase(_ text: StaticString) -> Bool {
        count == text.utf8CodeUnitCount && startsIgnoringCase(with: text)
    }
}

extension Bytes {
    /// With its ASCII letters in lower case.
    package var lowercased: Bytes {
        withUnsafeBytes { buffer in
            var copy = [UInt8](buffer)
            copy.withUnsafeMutableBufferPointer { bytes in
                for index in bytes.indices { bytes[index] = bytes[index].lowercased }
            }
            return Bytes(copy)
        }
    }
}

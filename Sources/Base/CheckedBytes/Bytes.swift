import Libc

/// A read-only run of bytes. Every access is checked, in release builds too, and a view keeps its memory alive.
///
/// Slicing copies nothing, and a slice counts its offsets from 0 again.
@usableFromInline package struct Bytes: @unchecked Sendable {
    /// Nil for a literal, which lives for ever.
    @usableFromInline let owner: Allocation?
    @usableFromInline let start: UnsafeRawPointer
    @usableFromInline package let count: Int

    @inlinable init(owner: Allocation?, start: UnsafeRawPointer, count: Int) {
        self.owner = owner
        self.start = start
        self.count = count
    }

    @inlinable package init(literal: StaticString) {
        self.init(owner: nil, start: literal.utf8Start, count: literal.utf8CodeUnitCount)
    }

    /// A copy of the bytes.
    @inlinable package init(_ bytes: some Collection<UInt8>) {
        let copy = MutableBytes(count: bytes.count)
        copy.withUnsafeMutableBytes { buffer in buffer.copyBytes(from: bytes) }
        self = copy.bytes
    }

    /// A copy of a string's UTF-8. The generic initialiser would copy a short string byte by byte.
    package init(_ utf8: String.UTF8View) {
        self = MutableBytes(count: utf8.count).overwritten(with: String(utf8))
    }

    @inlinable package static var empty: Bytes { Bytes(literal: "") }

    /// The part of `lower..<upper` that exists.
    @inlinable package func slice(from lower: Int = 0, to upper: Int = .max) -> Bytes {
        let range = clamp(lower, upper, within: count)
        return Bytes(owner: owner, start: start + range.lowerBound, count: range.count)
    }

    /// The part of the range that exists.
    @inlinable package func slice(_ range: Range<Int>) -> Bytes {
        slice(from: range.lowerBound, to: range.upperBound)
    }

    /// The byte at `offset`, or 0 outside. It lets a lexer look ahead and behind freely.
    @inlinable package func byte(at offset: Int) -> UInt8 {
        holds(1, at: offset) ? start.load(fromByteOffset: offset, as: UInt8.self) : 0
    }

    /// Nil if the integer does not lie wholly inside.
    @inlinable package func littleEndian<Value: FixedWidthInteger & BitwiseCopyable>(
        _ type: Value.Type, at offset: Int
    ) -> Value? {
        guard holds(MemoryLayout<Value>.size, at: offset) else { return nil }
        return Value(littleEndian: start.loadUnaligned(fromByteOffset: offset, as: type))
    }

    /// Nil if the integer does not lie wholly inside.
    @inlinable package func bigEndian<Value: FixedWidthInteger & BitwiseCopyable>(
        _ type: Value.Type, at offset: Int
    ) -> Value? {
        littleEndian(type, at: offset)?.byteSwapped
    }

    /// The bytes as UTF-8. What is invalid becomes U+FFFD.
    @inlinable package var text: String {
        withUnsafeBytes { buffer in String(decoding: buffer, as: UTF8.self) }
    }

    /// For handing the bytes to a C library.
    @inlinable package func withUnsafeBytes<Value, Failure>(
        _ body: (UnsafeRawBufferPointer) throws(Failure) -> Value
    ) throws(Failure) -> Value {
        defer { extendLifetime(owner) }
        return try body(UnsafeRawBufferPointer(start: start, count: count))
    }

    /// The bounds check that all reads share: whether `length` bytes exist from `offset` on.
    @inlinable func holds(_ length: Int, at offset: Int) -> Bool {
        offset >= 0 && length <= count &- offset
    }
}

extension Bytes: RandomAccessCollection {
    @inlinable package var startIndex: Int { 0 }
    @inlinable package var endIndex: Int { count }

    @inlinable package subscript(offset: Int) -> UInt8 {
        precondition(holds(1, at: offset), "a read out of bounds")
        return start.load(fromByteOffset: offset, as: UInt8.self)
    }

    /// Lets the standard library copy the bytes in one step.
    @inlinable package func withContiguousStorageIfAvailable<Value>(
        _ body: (UnsafeBufferPointer<UInt8>) throws -> Value
    ) rethrows -> Value? {
        try withUnsafeBytes { buffer in try body(buffer.assumingMemoryBound(to: UInt8.self)) }
    }
}

/// Bytes are compared by content, and ordered lexicographically.
extension Bytes: Hashable, Comparable {
    @inlinable package static func == (left: Bytes, right: Bytes) -> Bool {
        left.count == right.count && left.starts(with: right)
    }

    @inlinable package static func < (left: Bytes, right: Bytes) -> Bool {
        let order = memcmp(left.start, right.start, Swift.min(left.count, right.count))
        return order == 0 ? left.count < right.count : order < 0
    }

    @inlinable package func hash(into hasher: inout Hasher) {
        withUnsafeBytes { buffer in hasher.combine(bytes: buffer) }
    }
}

/// The part of `lower..<upper` that lies within `0..<count`.
@inlinable func clamp(_ lower: Int, _ upper: Int, within count: Int) -> Range<Int> {
    let end = max(0, min(upper, count))
    return min(max(lower, 0), end)..<end
}

import CTermination
import Libc

/// A writable run of bytes of a fixed size, checked as `Bytes` is. Its copies and slices share the memory.
@usableFromInline package struct MutableBytes {
    @usableFromInline var owner: Allocation
    @usableFromInline let start: UnsafeMutableRawPointer
    @usableFromInline package let count: Int

    @inlinable init(owner: Allocation, start: UnsafeMutableRawPointer, count: Int) {
        self.owner = owner
        self.start = start
        self.count = count
    }

    /// Zeroed bytes, or nil if the system has no memory to give.
    @inlinable package init?(countIfAvailable count: Int) {
        guard let allocation = Allocation(count: count) else { return nil }
        self.init(owner: allocation, start: allocation.start, count: count)
    }

    /// Zeroed bytes. If there is no memory, the run ends with a message and the status of an incomplete audit.
    @usableFromInline package init(count: Int) {
        guard let buffer = MutableBytes(countIfAvailable: count) else { termination_out_of_memory() }
        self = buffer
    }

    /// A view that sees later writes too.
    @inlinable package var bytes: Bytes { Bytes(owner: owner, start: start, count: count) }

    /// Whether no other view of the memory exists, so that the memory is safe to reuse.
    @inlinable package mutating func isUniquelyHeld() -> Bool {
        isKnownUniquelyReferenced(&owner)
    }

    @inlinable package subscript(offset: Int) -> UInt8 {
        get { bytes[offset] }
        nonmutating set {
            precondition(offset >= 0 && offset < count, "a write out of bounds")
            start.storeBytes(of: newValue, toByteOffset: offset, as: UInt8.self)
        }
    }

    /// The part of `lower..<upper` that exists.
    @inlinable package func slice(from lower: Int = 0, to upper: Int = .max) -> MutableBytes {
        let range = clamp(lower, upper, within: count)
        return MutableBytes(owner: owner, start: start + range.lowerBound, count: range.count)
    }

    /// Copies `source` to `offset`. The source must fit, and may overlap the destination.
    @inlinable package func write(_ source: Bytes, at offset: Int = 0) {
        precondition(offset >= 0 && source.count <= count - offset, "a write out of bounds")
        memmove(start + offset, source.start, source.count)
    }

    /// The text's UTF-8, copied over this memory if it fits. That saves a loop over many strings an allocation for each.
    package func overwritten(with text: String) -> Bytes {
        guard text.utf8.count <= count else { return Bytes(text.utf8) }
        var text = text
        return text.withUTF8 { source in
            withUnsafeMutableBytes { target in target.copyMemory(from: UnsafeRawBufferPointer(source)) }
            return bytes.slice(to: source.count)
        }
    }

    /// For letting a C library fill the bytes.
    @inlinable package func withUnsafeMutableBytes<Value, Failure>(
        _ body: (UnsafeMutableRawBufferPointer) throws(Failure) -> Value
    ) throws(Failure) -> Value {
        defer { extendLifetime(owner) }
        return try body(UnsafeMutableRawBufferPointer(start: start, count: count))
    }
}

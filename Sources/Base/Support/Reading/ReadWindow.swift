import CheckedBytes

/// The part of a file that a reader has in memory. The memory is reused only when no other view refers to it.
struct ReadWindow {
    /// The minimum number of bytes worth requesting from a file or a decoder.
    static let readAhead = 16 * Int.kibibyte
    private static let minStorageSize = 64 * Int.kibibyte

    /// The offsets in the file that the window holds.
    private(set) var range = 0..<0
    private var storage = MutableBytes(count: 0)

    /// Nil unless the window holds the whole range.
    func bytes(in wanted: Range<Int>) -> Bytes? {
        guard wanted.lowerBound >= range.lowerBound, wanted.upperBound <= range.upperBound else { return nil }
        let start = wanted.lowerBound - range.lowerBound
        return storage.bytes.slice(from: start, to: start + wanted.count)
    }

    /// The first bytes that the window holds.
    func prefix(_ count: Int) -> Bytes {
        storage.bytes.slice(to: min(count, range.count))
    }

    /// Makes the window start at `offset`, with room for `capacity` bytes. It keeps what it holds from there on.
    mutating func move(to offset: Int, capacity: Int) throws(InputError) {
        let keptCount = range.contains(offset) ? range.upperBound - offset : 0
        let needed = max(capacity, keptCount, Self.minStorageSize)
        let isReusable = storage.count >= needed && storage.isUniquelyHeld()

        let kept = storage.bytes.slice(from: range.count - keptCount, to: range.count)
        if !isReusable {
            guard let fresh = MutableBytes(countIfAvailable: needed) else {
                throw InputError("there is not enough memory to read \(needed) bytes of it")
            }
            storage = fresh
        }
        storage.write(kept)
        range = offset..<offset + keptCount
    }

    /// The unfilled memory, limited so that the window would hold at most `count` bytes.
    func space(upTo count: Int = .max) -> MutableBytes {
        storage.slice(from: range.count, to: count)
    }

    /// Extends the window over `count` bytes that were written at the start of `space`.
    mutating func extend(by count: Int) {
        range = range.lowerBound..<range.upperBound + count
    }
}

import CheckedBytes
import Support

/// Decoded bytes that were not read yet, after the history that a match may copy from.
struct OutputWindow {
    /// The format's maximum distance is 262,139, just under this.
    private static let historySize = 256 * Int.kibibyte
    /// Dropping old history moves the rest, so it waits until this much has been read.
    private static let forgettingThreshold = 8 * historySize

    /// What the current block has declared and not yet produced.
    private(set) var remainingInBlock = 0
    private var storage = MutableBytes(count: 0)
    /// The storage holds output up to here.
    private var writeOffset = 0
    /// The output before this has been read, and is only history.
    private var readOffset = 0

    // MARK: Writing

    /// `size` is the number of bytes that the block declares it will produce.
    mutating func startBlock(size: Int) {
        remainingInBlock = size
    }

    func endBlock() throws(InputError) {
        guard remainingInBlock == 0 else { throw .damaged("a block is shorter than it declares") }
    }

    mutating func append(_ literals: Bytes) throws(InputError) {
        guard !literals.isEmpty else { return }
        try makeRoom(for: literals.count)
        write(literals)
    }

    /// Repeats `length` bytes of the output, starting `distance` bytes before its end.
    mutating func appendMatch(length: Int, distance: Int) throws(InputError) {
        guard length > 0 else { return }
        guard distance > 0, distance <= writeOffset else { throw .damaged("a match reaches before the start") }
        try makeRoom(for: length)
        let source = writeOffset - distance
        let end = writeOffset + length
        // A match that is longer than its distance repeats its own output, so each round can copy twice as much.
        while writeOffset < end {
            let count = min(writeOffset - source, end - writeOffset)
            write(storage.bytes.slice(from: source, to: source + count))
        }
    }

    /// Counts the bytes against the block's declared size, and grows the storage if they would not fit.
    private mutating func makeRoom(for count: Int) throws(InputError) {
        guard count <= remainingInBlock else { throw .damaged("a block is longer than it declares") }
        remainingInBlock -= count
        if writeOffset + count > storage.count {
            let larger = MutableBytes(count: 2 * (writeOffset + count))
            larger.write(storage.bytes.slice(to: writeOffset))
            storage = larger
        }
    }

    private mutating func write(_ bytes: Bytes) {
        storage.write(bytes, at: writeOffset)
        writeOffset += bytes.count
    }

    // MARK: Reading

    var hasUnread: Bool { readOffset < writeOffset }

    /// Hands over as many unread bytes as fit, and returns their count.
    mutating func read(into buffer: MutableBytes) -> Int {
        let count = min(buffer.count, writeOffset - readOffset)
        buffer.write(storage.bytes.slice(from: readOffset, to: readOffset + count))
        readOffset += count
        return count
    }

    /// Drops what has been read and lies too far back for any match.
    mutating func forgetOldHistory() {
        guard readOffset > Self.forgettingThreshold else { return }
        let droppedCount = readOffset - Self.historySize
        storage.write(storage.bytes.slice(from: droppedCount, to: writeOffset))
        readOffset -= droppedCount
        writeOffset -= droppedCount
    }
}

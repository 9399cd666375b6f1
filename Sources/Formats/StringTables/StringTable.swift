import Support

/// Strings packed end to end, as Hermes and Unity store their literals. Only their table tells where one stops.
package struct StringTable: Sendable {
    /// Where one string lies.
    package struct Entry: Equatable, Sendable {
        /// From the start of the storage.
        package let offset: Int
        /// In bytes.
        package let length: Int
        /// Whether the string is in little-endian UTF-16, and not in UTF-8.
        package let isUTF16: Bool
    }

    /// Enough for the header of either format.
    private static let headSize = 128
    /// How far into a file the storage may reach. All before that point is held in memory.
    private static let sizeLimit = 64 * Int.mebibyte
    private static let countLimit = 2_000_000
    /// The smallest table entry of either format, in bytes.
    private static let minEntrySize = 4
    /// Strings may share bytes, but their total length may be at most this many times the storage's size. This bounds
    /// the work of reading every string.
    private static let sharingLimit = 8

    /// Where the strings lie, from the file's start.
    package let storage: Range<Int>
    /// Each lies wholly within the storage.
    package let entries: [Entry]

    /// Nil if the file is of neither format, or of a version whose layout is inconsistent. The reader is left at the
    /// file's start, so that a caller can still read all of it.
    package static func find(in reader: ByteReader) throws(InputError) -> StringTable? {
        let head = try reader.bytes(at: 0, count: headSize)
        if let hermes = HermesLayout(head: head) {
            return try read(hermes, from: reader)
        }
        if let unity = UnityLayout(head: head) {
            return try read(unity, from: reader)
        }
        return nil
    }

    private static func read(
        _ layout: some StringTableLayout, from reader: ByteReader
    ) throws(InputError) -> StringTable? {
        let storage = layout.storageOffset..<layout.storageOffset + layout.storageSize
        guard storage.upperBound <= min(reader.size, sizeLimit) else { return nil }
        let roomForEntries = storage.lowerBound / minEntrySize
        guard layout.stringCount <= min(roomForEntries, countLimit) else { return nil }

        let tables = try reader.bytes(at: 0, count: storage.lowerBound)
        let entries = (0..<layout.stringCount).map { index in layout.entry(at: index, in: tables) }
        let table = StringTable(storage: storage, entries: entries)
        return table.addsUp ? table : nil
    }

    /// Whether the strings lie within the storage and fill most of it. In a layout that was misread, they do not.
    private var addsUp: Bool {
        var totalLength = 0
        for entry in entries {
            guard entry.length >= 0, entry.offset + entry.length <= storage.count else { return false }
            totalLength += entry.length
        }
        return totalLength >= storage.count / 2 && totalLength <= Self.sharingLimit * storage.count
    }
}

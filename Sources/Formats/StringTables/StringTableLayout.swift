import CheckedBytes

/// What a file's header says about its strings. None of it is checked yet.
protocol StringTableLayout {
    var stringCount: Int { get }
    /// Where the strings start, from the file's start.
    var storageOffset: Int { get }
    var storageSize: Int { get }

    /// `tables` is the file from its start up to the storage.
    func entry(at index: Int, in tables: Bytes) -> StringTable.Entry
}

/// Both formats are made of little-endian words of 32 bits.
extension Bytes {
    static var wordSize: Int { MemoryLayout<UInt32>.size }

    /// A field of a header, or 0 if the header is cut short.
    func headerField(at offset: Int) -> Int {
        Int(littleEndian(UInt32.self, at: offset) ?? 0)
    }

    /// A word of a table. A missing word reads as too large for any storage, so that the table is rejected.
    func tableWord(at offset: Int) -> Int {
        Int(littleEndian(UInt32.self, at: offset) ?? .max)
    }
}

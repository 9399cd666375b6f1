import CheckedBytes

/// Where Hermes bytecode, to which React Native compiles an app's JavaScript, keeps its strings.
///
/// After the header come, in order: function headers, string kinds, identifier hashes, one small entry for each
/// string, overflow entries for the long strings, and the storage.
struct HermesLayout: StringTableLayout {
    /// The offsets of the header's fields.
    private enum Header {
        static let magic = 0
        static let version = 8
        static let functionCount = 40
        static let stringKindCount = 44
        static let identifierCount = 48
        static let stringCount = 52
        static let overflowStringCount = 56
        static let stringStorageSize = 60
        static let size = 128
    }

    /// One word that holds, from its lowest bit: a flag for UTF-16, 23 bits of offset and 8 bits of length.
    private struct SmallEntry {
        static let size = 4
        private static let offsetShift = 1
        private static let offsetMask = 0x7F_FFFF
        private static let lengthShift = 24
        private static let overflowMark = 255

        let word: Int

        var isUTF16: Bool { word & 1 == 1 }
        var offset: Int { (word >> Self.offsetShift) & Self.offsetMask }
        /// In code units.
        var length: Int { word >> Self.lengthShift }
        /// Whether the string's offset or length is too large for this entry. `offset` is then the index of an overflow
        /// entry.
        var overflows: Bool { length == Self.overflowMark }
    }

    /// The offsets of an overflow entry's fields.
    private enum OverflowEntry {
        static let offset = 0
        static let length = 4
        static let size = 8
    }

    private static let magic: UInt64 = 0x1F19_03C1_03BC_1FC6
    private static let firstVersionWithShortFunctionHeaders = 97
    private static let shortFunctionHeaderSize = 12
    private static let longFunctionHeaderSize = 16

    let stringCount: Int
    let storageOffset: Int
    let storageSize: Int
    private let smallEntriesOffset: Int
    private let overflowEntriesOffset: Int

    /// Nil unless the file starts as Hermes bytecode does.
    init?(head: Bytes) {
        guard head.littleEndian(UInt64.self, at: Header.magic) == Self.magic else { return nil }
        let functionHeaderSize = Self.functionHeaderSize(inVersion: head.headerField(at: Header.version))
        let functionsSize = head.headerField(at: Header.functionCount) * functionHeaderSize
        let kindsSize = head.headerField(at: Header.stringKindCount) * Bytes.wordSize
        let hashesSize = head.headerField(at: Header.identifierCount) * Bytes.wordSize
        let overflowEntriesSize = head.headerField(at: Header.overflowStringCount) * OverflowEntry.size

        stringCount = head.headerField(at: Header.stringCount)
        smallEntriesOffset = Header.size + functionsSize + kindsSize + hashesSize
        overflowEntriesOffset = smallEntriesOffset + stringCount * SmallEntry.size
        storageOffset = overflowEntriesOffset + overflowEntriesSize
        storageSize = head.headerField(at: Header.stringStorageSize)
    }

    func entry(at index: Int, in tables: Bytes) -> StringTable.Entry {
        let small = SmallEntry(word: tables.tableWord(at: smallEntriesOffset + index * SmallEntry.size))
        var offset = small.offset
        var unitCount = small.length
        if small.overflows {
            let overflow = overflowEntriesOffset + small.offset * OverflowEntry.size
            offset = tables.tableWord(at: overflow + OverflowEntry.offset)
            unitCount = tables.tableWord(at: overflow + OverflowEntry.length)
        }
        let unitSize = small.isUTF16 ? MemoryLayout<UInt16>.size : MemoryLayout<UInt8>.size
        return StringTable.Entry(offset: offset, length: unitCount * unitSize, isUTF16: small.isUTF16)
    }

    private static func functionHeaderSize(inVersion version: Int) -> Int {
        version >= firstVersionWithShortFunctionHeaders ? shortFunctionHeaderSize : longFunctionHeaderSize
    }
}

import CheckedBytes
import Support

/// One record of the central directory. It holds only numbers, so that creating it needs no reference counting.
struct ZipEntry {
    private typealias Record = ZipFormat.DirectoryRecord

    let isEncrypted: Bool
    let isLink: Bool
    let method: CompressionMethod
    let crc: UInt32
    private(set) var compressedSize: Int
    private(set) var size: Int
    /// Where the local header lies, as the zip states it.
    private(set) var headerOffset: Int
    /// Where the name lies in the directory.
    let nameRange: Range<Int>
    /// Where the next record starts in the directory.
    let end: Int

    /// Reads the record that starts at `start`. The caller has seen its signature there. It is inlined so that the
    /// directory is not retained for each record.
    @inline(__always) init(_ records: Bytes, at start: Int) throws(InputError) {
        func read<Value>(_ field: ZipFormat.Field<Value>) -> Int { field.value(in: records, recordAt: start) }

        let nameStart = start + Record.size
        let extraStart = nameStart + read(Record.nameLength)
        let commentStart = extraStart + read(Record.extraLength)
        end = commentStart + read(Record.commentLength)
        guard end <= records.count else { throw InputError("the zip's directory is cut short") }

        isEncrypted = read(Record.flags) & Record.encryptedFlag != 0
        isLink = Self.isLink(mode: read(Record.fileMode), madeOn: read(Record.makerSystem))
        method = CompressionMethod(number: read(Record.method))
        crc = UInt32(read(Record.crc))
        compressedSize = read(Record.compressedSize)
        size = read(Record.unpackedSize)
        headerOffset = read(Record.headerOffset)
        nameRange = nameStart..<extraStart

        if max(size, compressedSize, headerOffset) == ZipFormat.Zip64Extra.placeholder {
            try readZip64(from: records.slice(from: extraStart, to: commentStart))
        }
    }

    /// Whether the zip holds the member's own bytes, so that any part of them can be read in place.
    var isStoredAsItIs: Bool {
        method == .stored && !isEncrypted && size == compressedSize
    }

    private static func isLink(mode: Int, madeOn system: Int) -> Bool {
        guard system == Record.madeOnUnix || system == Record.madeOnMacOS else { return false }
        return mode & Record.fileKindMask == Record.symbolicLinkKind
    }

    /// Each extra field is an identifier, a length and its content. Zip64's has only the values that did not fit.
    private mutating func readZip64(from extraFields: Bytes) throws(InputError) {
        let subject: StaticString = "a Zip64 field"
        let placeholder = ZipFormat.Zip64Extra.placeholder
        var fields = ByteCursor(extraFields, of: subject)
        while !fields.isAtEnd {
            let identifier = try fields.integer(2)
            let length = try fields.integer(2)
            let content = try fields.take(length)
            guard identifier == ZipFormat.Zip64Extra.identifier else { continue }

            var values = ByteCursor(content, of: subject)
            if size == placeholder { size = try values.integer(8) }
            if compressedSize == placeholder { compressedSize = try values.integer(8) }
            if headerOffset == placeholder { headerOffset = try values.integer(8) }
            return
        }
    }
}

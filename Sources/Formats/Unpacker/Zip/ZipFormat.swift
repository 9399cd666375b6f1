import CheckedBytes

/// The layout of a zip, as PKWARE's APPNOTE gives it. Every number in the file is little-endian.
///
/// Each member is a local header and then its data. After all members comes the directory, with one record for
/// each, and after that the end record, which says where the directory is.
enum ZipFormat {
    /// A number of up to 32 bits at a fixed place in a record.
    struct Field<Value: FixedWidthInteger & BitwiseCopyable> {
        let offset: Int

        /// The field of the record at `start`, or 0 if the bytes end before it.
        func value(in bytes: Bytes, recordAt start: Int = 0) -> Int {
            Int(bytes.littleEndian(Value.self, at: start + offset) ?? 0)
        }
    }

    /// What every signature starts with.
    static let signaturePrefix: StaticString = "PK"

    /// In front of each member's data. The name and the extra fields follow it.
    enum LocalHeader {
        static let signature: StaticString = "PK\u{3}\u{4}"
        static let size = 30
        static let method = Field<UInt16>(offset: 8)
        static let nameLength = Field<UInt16>(offset: 26)
        static let extraLength = Field<UInt16>(offset: 28)
    }

    /// A member's record in the directory. The name, the extra fields and a comment follow it.
    enum DirectoryRecord {
        static let signature: StaticString = "PK\u{1}\u{2}"
        static let size = 46
        static let makerSystem = Field<UInt8>(offset: 5)
        static let flags = Field<UInt16>(offset: 8)
        static let method = Field<UInt16>(offset: 10)
        static let crc = Field<UInt32>(offset: 16)
        static let compressedSize = Field<UInt32>(offset: 20)
        static let unpackedSize = Field<UInt32>(offset: 24)
        static let nameLength = Field<UInt16>(offset: 28)
        static let extraLength = Field<UInt16>(offset: 30)
        static let commentLength = Field<UInt16>(offset: 32)
        /// The upper half of the external attributes. It holds a file mode only if the zip was made on Unix or macOS.
        static let fileMode = Field<UInt16>(offset: 40)
        static let headerOffset = Field<UInt32>(offset: 42)

        static let encryptedFlag = 0x1
        static let madeOnUnix = 3
        static let madeOnMacOS = 19
        static let fileKindMask = 0xF000
        static let symbolicLinkKind = 0xA000
    }

    /// The last record. Only the zip's comment follows it.
    enum EndRecord {
        static let signature: StaticString = "PK\u{5}\u{6}"
        static let size = 22
        static let maxCommentLength = 0xFFFF
        /// The offset of three consecutive fields: the member count (2 bytes), the directory's size (4) and its offset
        /// (4).
        static let summaryOffset = 10
        static let maxCount = 0xFFFF
    }

    /// Directly in front of the end record of a Zip64 file. It points to the Zip64 end record.
    enum Zip64Locator {
        static let signature: StaticString = "PK\u{6}\u{7}"
        static let size = 20
        /// The position of the 8-byte field that holds the offset of the Zip64 end record.
        static let pointerOffset = 8
    }

    /// The end record again, with wider fields.
    enum Zip64EndRecord {
        static let signature: StaticString = "PK\u{6}\u{6}"
        /// Without the extensions that it may have.
        static let size = 56
        /// The offset of three consecutive 8-byte fields: the member count, the directory's size and its offset.
        static let summaryOffset = 32
    }

    /// The extra field that holds a member's sizes and offset where 32 bits are too few.
    enum Zip64Extra {
        static let identifier = 1
        /// What a field of 32 bits holds when its true value is in the extra field.
        static let placeholder = 0xFFFF_FFFF
        /// The version of the format that a reader needs: 4.5.
        static let neededVersion = 45
    }

    /// The value at which a 32-bit offset wraps around to 0.
    static let offsetWrap = 1 << 32
}

/// How a member is compressed.
struct CompressionMethod: Hashable {
    static let stored = Self(number: 0)
    static let deflate = Self(number: 8)
    /// WinZip's AES uses the same number, but sets the encryption flag.
    static let lzfse = Self(number: 99)

    /// Methods that other zip tools offer and iOS does not read.
    private static let foreignNames = [9: "Deflate64", 12: "bzip2", 14: "LZMA", 93: "Zstandard", 95: "XZ", 98: "PPMd"]

    let number: Int

    /// The method's name in the error for an unsupported method.
    var name: String { Self.foreignNames[number] ?? "method \(number)" }
}

import CheckedBytes

/// What the first word of a Mach-O says about its layout.
struct Magic {
    private static let thin32: UInt32 = 0xFEED_FACE
    private static let thin64: UInt32 = 0xFEED_FACF
    private static let fat32: UInt32 = 0xCAFE_BABE
    private static let fat64: UInt32 = 0xCAFE_BABF
    /// A Java class file has the same magic as a fat file. Its version, which is at least this, is in the place of the
    /// slice count.
    private static let oldestJavaVersion: UInt32 = 45

    static let size = 4
    /// The bytes that are needed to tell what a file is.
    static let headSize = 8

    let isFat: Bool
    let is64Bit: Bool
    let isBigEndian: Bool

    /// Nil if the bytes do not start a Mach-O.
    init?(_ head: Bytes) {
        guard let word = head.bigEndian(UInt32.self, at: 0) else { return nil }
        switch word {
        case Self.thin32, Self.thin64:
            isFat = false
            is64Bit = word == Self.thin64
            isBigEndian = true
        case Self.thin32.byteSwapped, Self.thin64.byteSwapped:
            isFat = false
            is64Bit = word == Self.thin64.byteSwapped
            isBigEndian = false
        case Self.fat32, Self.fat64:
            let sliceCount = head.bigEndian(UInt32.self, at: Self.size) ?? 0
            guard sliceCount < Self.oldestJavaVersion else { return nil }
            isFat = true
            is64Bit = word == Self.fat64
            isBigEndian = true
        default:
            return nil
        }
    }

    /// Whether the bytes start an `ar` archive of object files.
    static func isStaticLibrary(_ head: Bytes) -> Bool {
        head.starts(with: "!<arch>")
    }
}

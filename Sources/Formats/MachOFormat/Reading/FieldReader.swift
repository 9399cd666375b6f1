import CheckedBytes
import Support

/// Reads the fields of a Mach-O structure in turn, in the byte order and the width that the magic gives.
struct FieldReader {
    private static let wordSize = 4
    private static let nameSize = 16
    /// Longer text is truncated to this, which is the system's maximum path length.
    private static let textLimit = 1024

    private var cursor: ByteCursor
    private let is64Bit: Bool

    /// `subject` names the structure in errors.
    /// Where the next field starts.
    var offset: Int { cursor.offset }

    init(_ bytes: Bytes, at offset: Int = 0, of subject: StaticString = "its Mach-O header", magic: Magic) {
        cursor = ByteCursor(bytes, at: offset, of: subject, bigEndian: magic.isBigEndian)
        is64Bit = magic.is64Bit
    }

    private init(cursor: ByteCursor, is64Bit: Bool) {
        self.cursor = cursor
        self.is64Bit = is64Bit
    }

    private var wideSize: Int { is64Bit ? 2 * Self.wordSize : Self.wordSize }

    /// A reader at the same offset, for a structure whose kind determines its width.
    func withWidth(is64Bit: Bool) -> FieldReader {
        FieldReader(cursor: cursor, is64Bit: is64Bit)
    }

    /// 32 bits of flags, or a constant.
    mutating func word() throws(InputError) -> UInt32 {
        UInt32(try cursor.unsigned(Self.wordSize))
    }

    /// A count, a size or an offset of 32 bits.
    mutating func number() throws(InputError) -> Int {
        try cursor.integer(Self.wordSize)
    }

    /// A size or an offset of 32 or 64 bits. It is small enough that a sum of two cannot overflow.
    mutating func wideNumber() throws(InputError) -> Int {
        try cursor.integer(wideSize)
    }

    /// An address or a size in memory, of 32 or 64 bits. Any value is taken.
    mutating func address() throws(InputError) -> UInt64 {
        try cursor.unsigned(wideSize)
    }

    /// The name of a segment or a section.
    mutating func name() throws(InputError) -> String {
        Self.text(try cursor.take(Self.nameSize))
    }

    mutating func take(_ count: Int) throws(InputError) -> Bytes {
        try cursor.take(count)
    }

    mutating func skipName() throws(InputError) {
        try cursor.skip(Self.nameSize)
    }

    mutating func skipWords(_ count: Int) throws(InputError) {
        try cursor.skip(count * Self.wordSize)
    }

    /// Several structures end in one more word in their 64-bit form.
    mutating func skipReservedWordOf64BitLayout() throws(InputError) {
        if is64Bit { try skipWords(1) }
    }

    /// The text up to the first NUL.
    static func text(_ field: Bytes) -> String {
        let end = field.firstIndex(of: 0) ?? field.count
        return field.slice(to: min(end, textLimit)).text
    }
}

import Support

/// The first byte of an object in a binary plist. Its high four bits are the kind, and its low four a detail.
struct ObjectMarker {
    /// The kinds of object, each with what its detail means.
    enum Kind: UInt8 {
        /// The detail is a `Constant`.
        case constant = 0x0
        /// For these three, the detail gives the `width`.
        case integer = 0x1
        case real = 0x2
        case date = 0x3
        /// For these three, the detail gives the count of bytes or of code units.
        case data = 0x4
        case asciiString = 0x5
        case utf16String = 0x6
        /// A reference in a keyed archive. The detail is one less than its count of bytes.
        case uid = 0x8
        /// For these three, the detail gives the count of elements or of entries.
        case array = 0xA
        case set = 0xC
        case dictionary = 0xD
    }

    /// The values that are written as a marker alone.
    enum Constant: Int {
        case null = 0x0
        case `false` = 0x8
        case `true` = 0x9
    }

    private static let detailBitCount: UInt8 = 4
    private static let detailMask: UInt8 = 0xF
    /// This detail says that the count is too large for the marker, and follows it as an integer object.
    private static let countFollows = 0xF

    private let byte: UInt8

    init(readingFrom cursor: inout ByteCursor) throws(InputError) {
        byte = UInt8(try cursor.unsigned(MemoryLayout<UInt8>.size))
    }

    /// Nil for a kind that the format does not define.
    var kind: Kind? { Kind(rawValue: byte >> Self.detailBitCount) }

    var detail: Int { Int(byte & Self.detailMask) }

    /// The format reserves all kinds from `array` upwards for collections.
    var isCollection: Bool { byte >> Self.detailBitCount >= Kind.array.rawValue }

    /// The bytes of a number or a date.
    var width: Int { 1 << detail }

    /// The count of a string, data or a collection. `cursor` must be just after the marker.
    func readCount(from cursor: inout ByteCursor) throws(InputError) -> Int {
        guard detail == Self.countFollows else { return detail }
        let countMarker = try ObjectMarker(readingFrom: &cursor)
        guard countMarker.kind == .integer, countMarker.width <= MemoryLayout<UInt64>.size else {
            throw InputError("the binary plist has a damaged length")
        }
        return try cursor.integer(countMarker.width)
    }
}

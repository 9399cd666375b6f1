import CheckedBytes
import Support

/// The text of an XML plist's leaf elements, read as CoreFoundation reads it.
enum XMLLeaf {
    /// The format of a date after its year, with 0 for any digit.
    private static let dateShapeAfterYear = "-00-00T00:00:00Z"
    /// Base64 is written in groups of this many digits.
    private static let base64GroupSize = 4

    /// Nil if the element cannot hold the text.
    static func value(of element: PlistElement, text: String) -> PlistValue? {
        switch element {
        case .key, .string: .string(text)
        case .true, .false: text.isEmpty ? .boolean(element == .true) : nil
        case .integer: integer(from: text).map(PlistValue.integer)
        case .real: Double(text.drop(while: \.isWhitespace)).map(PlistValue.real)
        case .date: isDate(text) ? .other(type: "date") : nil
        case .data: .data(data(from: text))
        case .dict, .array, .plist: nil
        }
    }

    /// Reads a decimal or hexadecimal integer. White space may appear before and after its sign.
    ///
    /// A plist may hold integers up to `UInt64.max`. Those past `Int64.max` are clamped.
    private static func integer(from text: String) -> Int64? {
        var rest = text.drop(while: \.isWhitespace)
        let isNegative = rest.first == "-"
        if isNegative || rest.first == "+" {
            rest = rest.dropFirst().drop(while: \.isWhitespace)
        }
        var radix = 10
        if rest.hasPrefix("0x") || rest.hasPrefix("0X") {
            rest = rest.dropFirst("0x".count)
            radix = 16
        }
        // By itself, `UInt64.init` would accept a second sign.
        guard rest.first?.isHexDigit == true, let magnitude = UInt64(rest, radix: radix) else { return nil }
        if isNegative { return Int64(exactly: -Int128(magnitude)) }
        return Int64(clamping: magnitude)
    }

    /// Only the shape is checked. The year may have a sign, and any number of digits.
    private static func isDate(_ text: String) -> Bool {
        let unsigned = text.utf8.drop { byte in byte == "-" }
        let afterYear = unsigned.drop(while: \.isDigit)
        let shape = afterYear.map { byte in byte.isDigit ? UInt8(ascii: "0") : byte }
        return shape.elementsEqual(dateShapeAfterYear.utf8)
    }

    /// CoreFoundation skips whatever is not Base64, and drops an unfinished group.
    private static func data(from text: String) -> [UInt8] {
        var digits = Array(text.utf8)
        digits.removeAll { byte in !byte.isAlphanumeric && !byte.isAny(of: "+/=") }
        digits.removeLast(digits.count % base64GroupSize)
        return Base64.decode(digits: digits) ?? []
    }
}

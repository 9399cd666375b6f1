import CheckedBytes
import Support

/// Reads the tokens of an OpenStep plist from UTF-8: punctuation, strings and data.
struct OpenStepScanner {
    private static let lineSeparator: StaticString = "\u{2028}"
    private static let paragraphSeparator: StaticString = "\u{2029}"
    /// What a string without quotes may hold, beside letters and digits.
    private static let unquotedPunctuation: StaticString = "_$/:.-"
    /// As in `\101`.
    private static let octalEscapeDigits = 3
    /// As in `\U00e9`.
    private static let unicodeEscapeDigits = 4

    private let text: Bytes
    private var offset = 0
    private var lines: LineCounter

    init(_ text: Bytes) {
        self.text = text
        self.lines = LineCounter(text)
    }

    mutating func currentPosition() -> LineCounter.Position {
        lines.position(at: offset)
    }

    mutating func positionOfNextToken() -> LineCounter.Position {
        skipSpaceAndComments()
        return currentPosition()
    }

    /// An error at the current offset. Any text that is not XML ends up here, so the message names all formats.
    func failure(_ message: String) -> InputError {
        let cause = isAtEnd ? "it is cut short" : message
        let line = LineCounter.line(at: min(offset, text.count - 1), in: text)
        return InputError("not an XML or binary plist, nor a valid OpenStep one: \(cause)", line: line)
    }

    private var isAtEnd: Bool { offset >= text.count }

    // MARK: Punctuation

    /// Moves past space and comments, and gives the byte that follows. Nil at the end.
    mutating func peek() -> UInt8? {
        skipSpaceAndComments()
        return isAtEnd ? nil : text[offset]
    }

    /// Moves past the mark if it comes next, and says whether it did.
    mutating func take(_ mark: Unicode.Scalar) -> Bool {
        guard let next = peek(), next == mark else { return false }
        offset += 1
        return true
    }

    mutating func expect(_ mark: Unicode.Scalar) throws(InputError) {
        guard take(mark) else { throw failure("\"\(mark)\" is expected") }
    }

    private mutating func skipSpaceAndComments() {
        while !isAtEnd {
            if text[offset].isSpace {
                offset += 1
            } else if isAtUnicodeSeparator {
                offset += Self.lineSeparator.utf8CodeUnitCount
            } else if text.matches("//", at: offset) {
                skipRestOfLine()
            } else if text.matches("/*", at: offset) {
                skipBlockComment()
            } else {
                return
            }
        }
    }

    private var isAtUnicodeSeparator: Bool {
        text.matches(Self.lineSeparator, at: offset) || text.matches(Self.paragraphSeparator, at: offset)
    }

    private mutating func skipRestOfLine() {
        while !isAtEnd, !text[offset].isLineBreak, !isAtUnicodeSeparator {
            offset += 1
        }
    }

    /// A comment that is not closed runs to the end of the text.
    private mutating func skipBlockComment() {
        if let end = text.firstIndex(of: "*/", from: offset + "/*".utf8.count) {
            offset = end + "*/".utf8.count
        } else {
            offset = text.count
        }
    }

    // MARK: Strings

    /// Reads a string, with or without quotes. Nil if none comes next.
    mutating func readString() throws(InputError) -> String? {
        guard let first = peek() else { return nil }
        if first == "\"" || first == "'" { return try readQuotedString() }

        let start = offset
        while !isAtEnd, text[offset].isAlphanumeric || text[offset].isAny(of: Self.unquotedPunctuation) {
            offset += 1
        }
        guard offset > start else { return nil }
        return text.slice(from: start, to: offset).text
    }

    private mutating func readQuotedString() throws(InputError) -> String {
        let openingOffset = offset
        let quote = text[offset]
        offset += 1
        // The string is gathered as UTF-16, since two escapes may be the halves of one character.
        var units: [UInt16] = []
        while true {
            let rest = text.slice(from: offset)
            guard let runLength = rest.firstIndex(where: { byte in byte == quote || byte == "\\" }) else {
                offset = openingOffset
                throw failure("a string is not closed")
            }
            units += rest.slice(to: runLength).text.utf16
            offset += runLength + 1
            if rest[runLength] == quote { return String(decoding: units, as: UTF16.self) }
            if let unit = readEscape() {
                units.append(unit)
            }
        }
    }

    /// Reads from after a backslash. Nil before a character beyond ASCII, which is left to be read as plain text.
    private mutating func readEscape() -> UInt16? {
        guard !isAtEnd, text[offset].isASCII else { return nil }
        let first = text[offset]
        if first.isBetween("0", "7") {
            let number = readNumber(radix: 8, digitLimit: Self.octalEscapeDigits)
            return UInt16(UInt8(truncatingIfNeeded: number))
        }
        offset += 1
        if first == "U" { return readNumber(radix: 16, digitLimit: Self.unicodeEscapeDigits) }
        return UInt16(Self.byte(escapedAs: first))
    }

    /// What a backslash and this character stand for, as in C.
    private static func byte(escapedAs character: UInt8) -> UInt8 {
        switch character {
        case "a": UInt8(ascii: "\u{7}")
        case "b": UInt8(ascii: "\u{8}")
        case "t": UInt8(ascii: "\t")
        case "n": UInt8(ascii: "\n")
        case "v": UInt8(ascii: "\u{B}")
        case "f": UInt8(ascii: "\u{C}")
        case "r": UInt8(ascii: "\r")
        default: character
        }
    }

    /// Reads as many digits as there are, up to the limit. Without any, the number is 0.
    private mutating func readNumber(radix: UInt16, digitLimit: Int) -> UInt16 {
        var number: UInt16 = 0
        for _ in 0..<digitLimit {
            guard let digit = text.byte(at: offset).hexValue, digit < radix else { break }
            number = number * radix + UInt16(digit)
            offset += 1
        }
        return number
    }

    // MARK: Data

    /// Reads data from after its `<`.
    mutating func readRestOfData() throws(InputError) -> [UInt8] {
        var data: [UInt8] = []
        while !take(">") {
            guard let highDigit = text.byte(at: offset).hexValue, let lowDigit = text.byte(at: offset + 1).hexValue
            else { throw failure("data must be pairs of hexadecimal digits") }
            data.append(highDigit * 16 + lowDigit)
            offset += 2
        }
        return data
    }
}

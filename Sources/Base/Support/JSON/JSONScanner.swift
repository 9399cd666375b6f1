import CheckedBytes

/// Reads the tokens of JSON from UTF-8: punctuation, words and strings.
struct JSONScanner {
    /// Text that was pasted from a web page is often indented with this.
    private static let noBreakSpace: StaticString = "\u{A0}"
    private static let unicodeEscapeStart: StaticString = "\\u"
    private static let unicodeEscapeDigits = 4

    private let text: Bytes
    private var offset = 0
    private var lines: LineCounter

    init(_ text: Bytes) {
        self.text = text
        self.lines = LineCounter(text)
    }

    mutating func currentLine() -> Int {
        lines.position(at: offset).line
    }

    /// An error at the current offset. At the end of the text, it reports truncation instead of `message`.
    func failure(_ message: String) -> InputError {
        let cause = offset < text.count ? message : "it is cut short"
        let line = LineCounter.line(at: min(offset, text.count - 1), in: text)
        return InputError("not valid JSON: \(cause)", line: line)
    }

    // MARK: Punctuation and words

    /// Moves past space and comments, and gives the byte that follows. Nil at the end.
    mutating func peek() throws(InputError) -> UInt8? {
        while offset < text.count {
            if text[offset].isSpace {
                offset += 1
            } else if text.matches(Self.noBreakSpace, at: offset) {
                offset += Self.noBreakSpace.utf8CodeUnitCount
            } else if text.matches("//", at: offset) {
                skip { byte in !byte.isLineBreak }
            } else if text.matches("/*", at: offset) {
                try skipBlockComment()
            } else {
                return text[offset]
            }
        }
        return nil
    }

    /// Moves past the mark if it comes next, and says whether it did.
    mutating func take(_ mark: Unicode.Scalar) throws(InputError) -> Bool {
        guard let next = try peek(), next == mark else { return false }
        offset += 1
        return true
    }

    /// Reads what could be a keyword or a number. It may be empty.
    mutating func readWord() -> String {
        let start = offset
        skip { byte in byte.isAlphanumeric || byte.isAny(of: "+-.") }
        return text.slice(from: start, to: offset).text
    }

    private mutating func skipBlockComment() throws(InputError) {
        guard let end = text.firstIndex(of: "*/", from: offset + "/*".utf8.count) else {
            throw failure("a comment is not closed")
        }
        offset = end + "*/".utf8.count
    }

    private mutating func skip(while isSkipped: (UInt8) -> Bool) {
        while offset < text.count, isSkipped(text[offset]) {
            offset += 1
        }
    }

    // MARK: Strings

    /// Reads a string from after its opening quote.
    mutating func readRestOfString() throws(InputError) -> String {
        var content: [UInt8] = []
        while true {
            let runStart = offset
            skip { byte in byte != "\"" && byte != "\\" && byte != "\n" }
            content += text.slice(from: runStart, to: offset)

            switch text.byte(at: offset) {
            case "\"":
                offset += 1
                return String(decoding: content, as: UTF8.self)
            case "\\":
                try readEscape(into: &content)
            default:
                throw failure("a string is not closed")
            }
        }
    }

    /// Reads from a backslash on.
    private mutating func readEscape(into content: inout [UInt8]) throws(InputError) {
        // A run of `\u` escapes is decoded as one, since two of them may be the halves of one character.
        var units: [UInt16] = []
        while let unit = readUnicodeEscape() {
            units.append(unit)
        }
        if !units.isEmpty {
            content += String(decoding: units, as: UTF16.self).utf8
            return
        }
        guard let byte = Self.byte(escapedAs: text.byte(at: offset + 1)) else {
            throw failure("an unknown escape; write a backslash as \\\\")
        }
        content.append(byte)
        offset += #"\n"#.utf8.count
    }

    /// Reads `\uXXXX`, if that comes next.
    private mutating func readUnicodeEscape() -> UInt16? {
        guard text.matches(Self.unicodeEscapeStart, at: offset) else { return nil }
        let digitsStart = offset + Self.unicodeEscapeStart.utf8CodeUnitCount
        let digits = text.slice(from: digitsStart, to: digitsStart + Self.unicodeEscapeDigits)
        // By itself, `UInt16.init` would accept a leading `+` or `-`.
        guard digits.first?.hexValue != nil, let unit = UInt16(digits.text, radix: 16) else { return nil }
        offset = digitsStart + digits.count
        return unit
    }

    /// What a backslash and this letter stand for.
    private static func byte(escapedAs letter: UInt8) -> UInt8? {
        switch letter {
        case "\"", "\\", "/": letter
        case "b": UInt8(ascii: "\u{8}")
        case "f": UInt8(ascii: "\u{C}")
        case "n": UInt8(ascii: "\n")
        case "r": UInt8(ascii: "\r")
        case "t": UInt8(ascii: "\t")
        default: nil
        }
    }
}

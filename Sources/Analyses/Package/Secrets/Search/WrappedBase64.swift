import CheckedBytes
import Support

/// Decodes Base64 as it appears in PEM, JSON, XML or a script: broken into lines, escaped, or in joined literals.
struct WrappedBase64 {
    private static let bitsPerDigit = 6
    /// A gap of more than this many characters between two digits ends the Base64 text.
    private static let maxGapLength = 128
    /// The length of `&#x000A;`.
    private static let maxEntityLength = 8
    private static let digits = Bytes(literal: "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")

    private let text: Bytes
    /// How far the text has been read.
    private(set) var offset: Int

    init(_ text: Bytes, from start: Int) {
        self.text = text
        offset = start
    }

    /// Decodes at most `limit` bytes, stopping at the first character that cannot be part of wrapped Base64.
    mutating func decode(limit: Int) -> Bytes {
        var decoded: [UInt8] = []
        var bits = 0
        var bitCount = 0
        while decoded.count < limit, let digit = nextDigit() {
            bits = bits << Self.bitsPerDigit | digit
            bitCount += Self.bitsPerDigit
            guard bitCount >= UInt8.bitWidth else { continue }
            bitCount -= UInt8.bitWidth
            decoded.append(UInt8(truncatingIfNeeded: bits >> bitCount))
        }
        return Bytes(decoded)
    }

    private mutating func nextDigit() -> Int? {
        let gapEnd = min(text.count, offset + Self.maxGapLength)
        while offset < gapEnd {
            let character = nextCharacter()
            if character == "+", joinsLiterals { continue }
            if let digit = Self.digits.firstIndex(of: character, from: 0) { return digit }
            // A NUL separates lines that are stored as separate strings.
            guard character.isSpace || character == 0 || character.isAny(of: "\"'`,@\\") else { return nil }
        }
        return nil
    }

    /// Whether the plus just read is between two quotes, as in `"ab" + "cd"`.
    private var joinsLiterals: Bool {
        let before = text.slice(from: offset - Self.maxGapLength, to: offset - 1).last { byte in !byte.isSpace }
        let after = text.slice(from: offset, to: offset + Self.maxGapLength).first { byte in !byte.isSpace }
        return before?.isAny(of: "\"'`") == true && after?.isAny(of: "\"'`") == true
    }

    private mutating func nextCharacter() -> UInt8 {
        let character = text.byte(at: offset)
        offset += 1
        switch character {
        case "\\": return escapedCharacter() ?? character
        case "%": return number(ofLength: 2, radix: 16) ?? character
        case "&": return entity() ?? character
        default: return character
        }
    }

    /// Nil where the backslash can just be skipped, as in `\/` and in the first of `\\n`.
    private mutating func escapedCharacter() -> UInt8? {
        switch text.byte(at: offset) {
        case "n", "r", "t":
            offset += 1
            return UInt8(ascii: "\n")
        case "u", "U":
            offset += 1
            return number(ofLength: 4, radix: 16)
        default:
            return nil
        }
    }

    private mutating func entity() -> UInt8? {
        guard text.byte(at: offset) == "#" else { return nil }
        let isHexadecimal = text.byte(at: offset + 1) == "x"
        offset += isHexadecimal ? 2 : 1
        let rest = text.slice(from: offset, to: offset + Self.maxEntityLength)
        guard let length = rest.firstIndex(of: UInt8(ascii: ";"), from: 0) else { return nil }
        defer { offset += 1 }
        return number(ofLength: length, radix: isHexadecimal ? 16 : 10)
    }

    private mutating func number(ofLength length: Int, radix: Int) -> UInt8? {
        defer { offset += length }
        return UInt8(text.slice(from: offset, to: offset + length).text, radix: radix)
    }
}

import CheckedBytes

/// An escaped ASCII character, as written in JSON, JavaScript, Java properties or markup.
struct Escape {
    private static let entities: KeyValuePairs<StaticString, Unicode.Scalar> = [
        "&amp;": "&", "&quot;": "\"", "&apos;": "'", "&lt;": "<", "&gt;": ">", "&sol;": "/", "&colon;": ":",
        "&period;": ".", "&quest;": "?", "&equals;": "=", "&nbsp;": " ",
    ]
    /// JSON inside JSON has three backslashes before a slash.
    private static let maxBackslashes = 3
    private static let maxReferenceLength = 8
    private static let decimal = 10
    private static let hexadecimal = 16

    let character: UInt8
    /// The bytes that it takes in the text.
    let length: Int

    /// Nil unless an escape starts at `offset`.
    init?(in text: Bytes, at offset: Int) {
        let escape: Escape? =
            switch text.byte(at: offset) {
            case "\\": Self.afterBackslash(in: text.slice(from: offset))
            case "&": Self.reference(in: text.slice(from: offset))
            default: nil
            }
        guard let escape else { return nil }
        self = escape
    }

    private init(character: UInt8, length: Int) {
        self.character = character
        self.length = length
    }

    private static func afterBackslash(in text: Bytes) -> Escape? {
        let backslashCount = text.prefix(maxBackslashes).prefix { byte in byte == "\\" }.count
        let letter = text.byte(at: backslashCount)
        let start = backslashCount + 1
        if letter.isAny(of: "/:=#!") {
            return Escape(character: letter, length: start)
        }
        guard letter == "u" || letter == "x" else { return nil }
        let end = start + (letter == "u" ? "0000" : "00").utf8.count
        guard end <= text.count else { return nil }
        return numbered(text.slice(from: start, to: end), radix: hexadecimal, length: end)
    }

    private static func reference(in text: Bytes) -> Escape? {
        guard text.byte(at: 1) == "#" else {
            guard let entity = entities.first(where: { entity in text.starts(with: entity.key) }) else { return nil }
            return Escape(character: UInt8(ascii: entity.value), length: entity.key.utf8CodeUnitCount)
        }
        guard let end = text.slice(to: maxReferenceLength).firstIndex(of: ";") else { return nil }
        if text.startsIgnoringCase(with: "&#x") {
            return numbered(text.slice(from: "&#x".utf8.count, to: end), radix: hexadecimal, length: end + 1)
        }
        return numbered(text.slice(from: "&#".utf8.count, to: end), radix: decimal, length: end + 1)
    }

    private static func numbered(_ digits: Bytes, radix: Int, length: Int) -> Escape? {
        guard let character = UInt8(digits.text, radix: radix), character.isASCII else { return nil }
        return Escape(character: character, length: length)
    }
}

extension Bytes {
    /// The offset after `character`, if it appears at `offset`, plain or escaped.
    func end(of character: Unicode.Scalar, at offset: Int) -> Int? {
        if byte(at: offset) == character { return offset + 1 }
        guard let escape = Escape(in: self, at: offset), escape.character == character else { return nil }
        return offset + escape.length
    }
}

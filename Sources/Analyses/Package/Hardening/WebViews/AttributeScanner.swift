import CheckedBytes

/// Picks attributes out of XML in one pass. It reads on past a mistake, since Cordova keeps what it read before one.
struct AttributeScanner {
    /// What may hold text that looks like a tag.
    private static let inertParts: [(opening: StaticString, closing: StaticString)] = [
        ("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"),
    ]
    private static let maxReferenceLength = 16

    private let text: Bytes
    private var offset = 0

    init(_ text: Bytes) {
        self.text = text
    }

    /// An element's name counts without the prefix of its namespace.
    mutating func values(of attribute: StaticString, inElementsNamed element: StaticString) -> [String] {
        var values: [String] = []
        while let name = nextElement() {
            let localName = name.slice(from: (name.lastIndex(of: ":") ?? -1) + 1)
            while let (key, value) = nextAttribute() {
                if localName.equals(element), key.equals(attribute) { values.append(Self.resolved(value)) }
            }
        }
        return values
    }

    /// Moves past the name of the next tag. That of an end tag is empty.
    private mutating func nextElement() -> Bytes? {
        while let start = text.firstIndex(of: UInt8(ascii: "<"), from: offset) {
            guard let part = Self.inertParts.first(where: { part in text.matches(part.opening, at: start) }) else {
                offset = start + 1
                return takeName()
            }
            offset = text.firstIndex(of: part.closing, from: start + part.opening.utf8CodeUnitCount) ?? text.count
        }
        return nil
    }

    /// Nil at the end of the tag.
    private mutating func nextAttribute() -> (key: Bytes, value: Bytes)? {
        skipSpace()
        let key = takeName()
        skipSpace()
        guard text.byte(at: offset) == "=" else { return nil }
        offset += 1
        skipSpace()

        let quote = text.byte(at: offset)
        guard quote == "\"" || quote == "'" else { return nil }
        let start = offset + 1
        let end = text.firstIndex(of: quote, from: start) ?? text.count
        offset = end + 1
        return (key, text.slice(from: start, to: end))
    }

    private mutating func takeName() -> Bytes {
        let start = offset
        while offset < text.count, !text[offset].isSpace, !text[offset].isAny(of: "<>/=") { offset += 1 }
        return text.slice(from: start, to: offset)
    }

    private mutating func skipSpace() {
        while text.byte(at: offset).isSpace { offset += 1 }
    }

    /// With references such as `&#42;` resolved. The named ones stand for nothing that a scheme or a host holds.
    private static func resolved(_ value: Bytes) -> String {
        var result: [UInt8] = []
        var offset = 0
        while offset < value.count {
            if value.matches("&#", at: offset), let (byte, length) = reference(startOf: value.slice(from: offset)) {
                result.append(byte)
                offset += length
            } else {
                result.append(value[offset])
                offset += 1
            }
        }
        return String(decoding: result, as: UTF8.self)
    }

    private static func reference(startOf text: Bytes) -> (byte: UInt8, length: Int)? {
        guard let end = text.slice(to: maxReferenceLength).firstIndex(of: UInt8(ascii: ";")) else { return nil }
        let number = text.slice(from: "&#".utf8.count, to: end)
        let byte = number.starts(with: "x") ? UInt8(number.slice(from: 1).text, radix: 16) : UInt8(number.text)
        return byte.map { byte in (byte, end + 1) }
    }
}

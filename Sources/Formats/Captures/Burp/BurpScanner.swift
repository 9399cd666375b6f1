import CheckedBytes
import Support

/// Reads the tags and text of Burp's XML.
///
/// Without Base64, Burp copies bytes such as NUL into CDATA, which libxml2 rejects. This scanner knows only XML's five
/// predefined entities, so it cannot expand or fetch any others. Its errors never quote the input, since any text may
/// be a secret.
struct BurpScanner {
    struct Tag {
        enum Form {
            /// `<a>`
            case start
            /// `</a>`
            case end
            /// `<a/>`
            case empty
        }

        let name: String
        let form: Form
        let isBase64: Bool
        let line: Int
    }

    private static let namedReferences: [String: Unicode.Scalar] = [
        "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'",
    ]
    /// A reference ends within this many bytes.
    private static let referenceLimit = 16

    private let text: Bytes
    private var offset = 0
    private var lines: LineCounter

    init(_ text: Bytes) {
        self.text = text
        lines = LineCounter(text)
    }

    // MARK: Tags

    /// Moves past the XML declaration and the DOCTYPE, and reads the first tag.
    mutating func readRoot() throws(InputError) -> Tag {
        while true {
            try skipSpaceAndComments()
            if isNext("<!ENTITY") { throw failure("it declares an XML entity, which Burp never does") }
            guard isNext("<!") || isNext("]") else { return try readTag() }

            // The DOCTYPE's own declarations start after its bracket, and are skipped one by one.
            guard let end = text.slice(from: offset).firstIndex(where: { byte in byte.isAny(of: "[>") }) else {
                throw cutShort
            }
            offset += end + 1
        }
    }

    mutating func readTag() throws(InputError) -> Tag {
        try skipSpaceAndComments()
        guard offset < text.count else { throw cutShort }
        guard isNext("<") else { throw failure("text stands where a tag is expected") }
        let line = lines.position(at: offset).line
        let inside = try readSection(opening: "<", closing: ">")

        var form = Tag.Form.start
        if inside.ends(with: "/") { form = .empty }
        if inside.starts(with: "/") { form = .end }
        let name = inside.dropFirst(form == .end ? 1 : 0).prefix { byte in !byte.isSpace && byte != "/" }
        let isBase64 = inside.contains(#"base64="true""#) || inside.contains("base64='true'")
        return Tag(name: Bytes(name).text, form: form, isBase64: isBase64, line: line)
    }

    /// Nil at the end tag of `parent`.
    mutating func readChild(of parent: Tag) throws(InputError) -> Tag? {
        guard parent.form == .start else { return nil }
        let tag = try readTag()
        guard tag.form == .end else { return tag }
        guard tag.name == parent.name else { throw failure("an end tag does not match its start tag") }
        return nil
    }

    mutating func readEndOfFile() throws(InputError) {
        try skipSpaceAndComments()
        guard offset == text.count else {
            throw failure("text follows the end of the export; pass each export with a --traffic of its own")
        }
    }

    // MARK: Text

    /// Reads to the end of an element that holds only text.
    mutating func readText(of element: Tag) throws(InputError) -> Bytes {
        guard element.form == .start else { return .empty }
        var content: [UInt8] = []
        while offset < text.count {
            if isNext("<![CDATA[") {
                content += try readSection(opening: "<![CDATA[", closing: "]]>")
            } else if isNext("<") {
                break
            } else if isNext("&") {
                content += try readReference().utf8
            } else {
                content.append(text[offset])
                offset += 1
            }
        }
        guard try readChild(of: element) == nil else {
            throw failure("a field holds a tag; save the items again, with Base64")
        }
        return Bytes(content)
    }

    private mutating func readReference() throws(InputError) -> Unicode.Scalar {
        let ahead = text.slice(from: offset + 1, to: offset + Self.referenceLimit)
        guard let semicolon = ahead.firstIndex(of: ";"), let scalar = Self.scalar(named: ahead.slice(to: semicolon))
        else { throw failure("it has a bare & or an unknown XML entity") }
        offset += semicolon + "&;".utf8.count
        return scalar
    }

    /// For `amp`, `#38` or `#x26`.
    private static func scalar(named name: Bytes) -> Unicode.Scalar? {
        guard name.starts(with: "#") else { return namedReferences[name.text] }
        let isHexadecimal = name.starts(with: "#x")
        let digits = name.slice(from: (isHexadecimal ? "#x" : "#").utf8.count)
        return UInt32(digits.text, radix: isHexadecimal ? 16 : 10).flatMap(Unicode.Scalar.init)
    }

    // MARK: Advancing

    private func isNext(_ expected: StaticString) -> Bool {
        text.matches(expected, at: offset)
    }

    private mutating func skipSpaceAndComments() throws(InputError) {
        while true {
            if text.byte(at: offset).isSpace {
                offset += 1
            } else if isNext("<!--") {
                _ = try readSection(opening: "<!--", closing: "-->")
            } else if isNext("<?") {
                _ = try readSection(opening: "<?", closing: "?>")
            } else {
                return
            }
        }
    }

    /// Moves past the section that opens at the current offset, and returns its content.
    private mutating func readSection(opening: StaticString, closing: StaticString) throws(InputError) -> Bytes {
        let start = offset + opening.utf8CodeUnitCount
        guard let end = text.firstIndex(of: closing, from: start) else { throw cutShort }
        offset = end + closing.utf8CodeUnitCount
        return text.slice(from: start, to: end)
    }

    private var cutShort: InputError {
        failure("it is cut short", at: text.count - 1)
    }

    private func failure(_ cause: String, at place: Int? = nil) -> InputError {
        InputError("not valid Burp XML: \(cause)", line: LineCounter.line(at: place ?? offset, in: text))
    }
}

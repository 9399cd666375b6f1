import CheckedBytes
import Redaction
import Support

/// Finds the names of the fields that hold a credential, in a query or a body.
///
/// A body's stated type is often wrong or missing, so its content decides how it is read.
struct FieldSearch {
    /// The maximum depth to which text inside a value is parsed for more fields, as in `data={"password":"x"}`.
    private static let nestingLimit = 3
    /// Values that cannot be secrets: what programs send for an empty field, and Booleans.
    private static let blanks: Set = ["", "null", "(null)", "nil", "undefined", "true", "false"]
    private static let partName: StaticString = "form-data; name="

    private(set) var names: [String] = []

    static func isBlank(_ value: String) -> Bool { blanks.contains(value) }

    mutating func search(body: Bytes, nesting: Int = 0) {
        if searchAsJSON(body, nesting: nesting) { return }
        if body.starts(with: "--") || body.starts(with: "\r\n--") {
            search(multipart: body)
        } else if body.first(where: { byte in !byte.isSpace }) == UInt8(ascii: "<") {
            search(xml: body)
        } else {
            search(form: body, nesting: nesting)
        }
    }

    mutating func search(form: Bytes, nesting: Int = 0) {
        var rest = form
        while !rest.isEmpty {
            let pair = rest.slice(to: rest.firstIndex { byte in byte.isAny(of: "&;?") } ?? rest.count)
            rest = rest.slice(from: pair.count + 1)
            let equalsSign = pair.firstIndex(of: "=") ?? pair.count
            let name = pair.slice(to: equalsSign).percentDecoded
            search(name: name.text, value: pair.slice(from: equalsSign + 1).percentDecoded.text, nesting: nesting)
        }
    }

    mutating func search(name: String, value: String, nesting: Int = 0) {
        if !Self.isBlank(value) { note(name) }
        // When JSON was sent as a form, Charles records the whole JSON text as the name of one field.
        searchAsJSON(Bytes(name.utf8), nesting: nesting)
        searchAsJSON(Bytes(value.utf8), nesting: nesting)
    }

    /// Says whether the text was JSON.
    @discardableResult
    private mutating func searchAsJSON(_ text: Bytes, nesting: Int) -> Bool {
        guard nesting < Self.nestingLimit, let first = text.first(where: { byte in !byte.isSpace }),
            first.isAny(of: "{[")
        else { return false }
        if let json = try? JSONReader.read(text) {
            search(json: json, nesting: nesting + 1)
        } else {
            search(brokenJSON: text)
        }
        return true
    }

    private mutating func search(json: JSON, nesting: Int) {
        switch json {
        case .object(let members):
            for member in members {
                if Self.couldBeSecret(member.value) { note(member.key) }
                search(json: member.value, nesting: nesting)
            }
        case .array(let elements):
            for element in elements { search(json: element, nesting: nesting) }
        case .string(let text), .verbatim(let text):
            searchAsJSON(Bytes(text.utf8), nesting: nesting)
        case .null, .boolean, .number:
            break
        }
    }

    private static func couldBeSecret(_ value: JSON) -> Bool {
        switch value {
        case .null, .boolean: false
        case .number(let number): number != 0
        case .string(let text), .verbatim(let text): !isBlank(text)
        case .array(let elements): elements.contains(where: couldBeSecret)
        case .object(let members): members.contains { member in couldBeSecret(member.value) }
        }
    }

    /// Searches truncated JSON, or several concatenated JSON values, by looking for each `"name":"text`.
    private mutating func search(brokenJSON text: Bytes) {
        let pieces = text.text.components(separatedBy: "\"")
        for index in pieces.indices.dropLast(2) where pieces[index + 1].filter({ mark in mark != " " }) == ":" {
            if !Self.isBlank(pieces[index + 2]) { note(pieces[index]) }
        }
    }

    private mutating func search(multipart body: Bytes) {
        var offset = 0
        while let start = body.firstIndex(of: Self.partName, from: offset) {
            let nameStart = start + Self.partName.utf8CodeUnitCount
            guard let valueStart = Self.endOfHeaders(in: body, from: nameStart) else { return }
            let valueEnd = body.firstIndex(of: "\n--", from: valueStart - 1) ?? body.count
            let name = body.slice(from: nameStart).prefix { byte in byte != ";" && !byte.isLineBreak }
            var value = body.slice(from: valueStart, to: max(valueStart, valueEnd))
            if value.ends(with: "\r") { value = value.slice(to: value.count - 1) }
            search(name: Bytes(name.filter { byte in byte != "\"" }).text, value: value.text)
            offset = valueEnd
        }
    }

    /// The offset after the next empty line.
    private static func endOfHeaders(in body: Bytes, from start: Int) -> Int? {
        var offset = start
        while let lineEnd = body.firstIndex(of: "\n", from: offset) {
            if lineEnd == offset || body.matches("\r\n", at: offset) { return lineEnd + 1 }
            offset = lineEnd + 1
        }
        return nil
    }

    /// Checks the name of each element that starts with text, as in SOAP.
    private mutating func search(xml body: Bytes) {
        for piece in body.text.components(separatedBy: "<") where !piece.hasPrefix("/") {
            let tagAndText = piece.components(separatedBy: ">")
            guard tagAndText.count > 1, !tagAndText[1].allSatisfy(\.isWhitespace), !Self.isBlank(tagAndText[1]) else {
                continue
            }
            note(tagAndText[0].components(separatedBy: " ")[0])
        }
    }

    /// Records the name if it is a credential's. Prose that happens to end in a word such as "password" is skipped: it
    /// is not a field name, and could itself hold a secret.
    private mutating func note(_ name: String) {
        let isPlain = name.utf8.allSatisfy { byte in byte.isAlphanumeric || byte.isAny(of: "_-.[]$:") }
        if isPlain, CredentialName.matches(name) { names.append(name) }
    }
}

import CheckedBytes
import Support
import YAML

/// The part of a clause that says which files of a bundle it matches. It is a class, so that a file's facts can name it.
final class FilePattern: Sendable {
    private let endings: [Bytes]
    /// In lower case.
    private let parts: [Bytes]
    private let key: KeyPattern?

    init(_ fields: YAMLFields) throws(YAMLError) {
        endings = try fields.texts("file").map { text in Bytes(text.lowercased().utf8) }
        parts = try fields.texts("contains").map { text in Bytes(text.lowercased().utf8) }
        key = try fields["key"].map { node throws(YAMLError) in try KeyPattern(node, where: fields["where"]) }
        if let node = fields["where"], key == nil { throw node.error("with \"file\", a \"where\" needs a \"key\"") }
    }

    var needsContent: Bool { key != nil || !parts.isEmpty }

    func matches(path: Bytes) -> Bool { endings.contains(where: path.endsIgnoringCase) }

    /// What the content has that the pattern asks for, or nil. It throws if a file with a `key` is not JSON.
    func evidence(in content: Bytes) throws(InputError) -> String? {
        if let key { return key.matches(try JSONReader.read(content)) ? key.name : nil }
        let text = Bytes(TextEncoding.normalized(content)).lowercased
        return parts.first { part in text.firstIndex(of: part) != nil }?.text
    }
}

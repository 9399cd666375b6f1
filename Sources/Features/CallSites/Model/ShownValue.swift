import CheckedBytes
import LoadedCode
import Redaction
import Support

/// An argument's value as a report may show it: tokens are masked, and a key is only its length.
package indirect enum ShownValue: Hashable, Sendable {
    case unknown
    case null
    /// With the name of the constant, and what people call it.
    case number(Int, name: String?, label: String?)
    case text(String)
    /// The name of a constant, or a description such as "24 bytes".
    case name(String)
    /// What a call returned.
    case result(of: String)
    case dictionary([Entry], isComplete: Bool)

    package struct Entry: Hashable, Sendable {
        package let key: String
        package let values: [ShownValue]
    }

    private static let maxTextLength = 200

    /// `parameter` is nil if the API's arguments are not known.
    package init(_ value: ArgumentValue, of parameter: Parameter?, isSecret: Bool = false) {
        let isSecret = isSecret || parameter?.isSecret == true
        switch value {
        case .unknown, .partialBytes:
            self = .unknown
        case .null:
            self = .null
        case .integer(let number):
            let signed =
                parameter?.kind == .int32 ? Int(Int32(truncatingIfNeeded: number)) : Int(truncatingIfNeeded: number)
            let constants = parameter?.constants
            self = .number(
                signed, name: constants?.name(of: number), label: constants?.constant(withValue: number)?.label)
        case .text(let bytes, isWhole: true)
        where parameter?.name == "name" && !isSecret && bytes.allSatisfy(\.isLetter):
            // The name of a setting may be as long as a token.
            self = .text(bytes.text.truncated(to: Self.maxTextLength))
        case .text(let bytes, let isWhole):
            // An argument of any type, as curl has, may hold a URL in place of its secret.
            let isURL = bytes.starts(with: "http") && bytes.contains("://")
            let isKey = parameter?.isSecret == true && parameter?.kind != .any
            self = Self.showing(bytes, isWhole: isWhole, isSecret: isKey || (isSecret && !isURL))
        case .symbol(let name):
            self = .name(Bytes(name.utf8).readableName)
        case .code(let start, _):
            self = .name("the code at 0x\(String(start, radix: 16))")
        case .result(let origin):
            self = .result(of: origin.call.isEmpty ? origin.api?.name ?? "a call" : origin.call.readableName)
        case .dictionary(let entries, let isComplete):
            let shown = entries.map { entry in
                let hides = isSecret || Self.namesSecret(entry.key)
                return Entry(
                    key: entry.key.allSatisfy(\.isLetter) ? entry.key : Self.masked(entry.key),
                    values: entry.value.map { value in ShownValue(value, of: nil, isSecret: hides) })
            }
            self = .dictionary(shown, isComplete: isComplete)
        }
    }

    /// Whether a dictionary's key, or a part of a selector, announces a credential or a key.
    package static func namesSecret(_ name: String) -> Bool {
        let lowercased = name.lowercased()
        let isKey = lowercased.hasSuffix("key") && !lowercased.hasSuffix("forkey")
        return isKey || name == "kSecValueData" || CredentialName.matches(name)
    }

    /// As in source code.
    package var text: String {
        switch self {
        case .unknown: "?"
        case .null: "nil"
        case .number(let number, let name, _): name ?? String(number)
        case .text(let text): "\"\(text)\""
        case .name(let name): name
        case .result(let call): "the result of \(call)"
        case .dictionary(let entries, let isComplete):
            "{"
                + (entries.map { entry in "\(entry.key): \(entry.values.text)" } + (isComplete ? [] : ["…"])).joined(
                    separator: ", ") + "}"
        }
    }

    private static func showing(_ bytes: Bytes, isWhole: Bool, isSecret: Bool) -> ShownValue {
        let text = bytes.text
        let isReadable =
            Bytes(text.utf8) == bytes && !bytes.contains { byte in byte < UInt8(ascii: " ") && !byte.isSpace }
        guard isReadable, !isSecret, !bytes.contains("PRIVATE KEY") else {
            return .name((isWhole ? "" : "at least ") + bytes.count.counting("byte"))
        }
        return .text(masked(text) + (isWhole ? "" : "…"))
    }

    private static func masked(_ text: String) -> String {
        var previous = ("", "")
        let words = text.masked.components(separatedBy: " ").map { word in
            defer { previous = (previous.1, word) }
            // As in `Bearer x`, `password: x` and `PRAGMA key = 'x'`.
            let name = previous.1 == "=" ? previous.0 : previous.1.hasSuffix(":") ? String(previous.1.dropLast()) : ""
            let isAnnounced = ["Bearer", "Basic"].contains(previous.1) || namesSecret(name)
            return isAnnounced && !isSpecifier(word) ? URLMask.mask : masked(word: word)
        }
        return words.joined(separator: " ").truncated(to: maxTextLength)
    }

    /// A format's placeholder holds no secret.
    private static func isSpecifier(_ word: String) -> Bool {
        ["%@", "%s", "%{public}@", "%{public}s"].contains(word.hasSuffix(",") ? String(word.dropLast()) : word)
    }

    private static func masked(word: String) -> String {
        if Bytes(word.utf8).contains("://") { return word }
        var isAnnounced = false
        return word.components(separatedBy: "=").map { piece in
            defer { isAnnounced = isAnnounced || namesSecret(piece) }
            let isSecret = isAnnounced || TokenShape.matches(piece, minRunLength: TokenShape.minRunLengthAmongWords)
            return isSecret && !piece.isEmpty && !isSpecifier(piece) ? URLMask.mask : piece
        }.joined(separator: "=")
    }
}

extension [ShownValue] {
    /// "kCCEncrypt or kCCDecrypt".
    package var text: String { map(\.text).uniqued().joined(separator: " or ") }
}

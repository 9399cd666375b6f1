import CheckedBytes

extension PlistValue {
    private static let settingWords: Set = [
        "", "yes", "no", "true", "false", "y", "n", "on", "off", "none", "recommended",
    ]
    private static let versionPrefixes: Set = ["", "v", "tls", "tlsv", "ssl", "sslv", "fcpv", "fcp"]
    /// As in `1.2`. A longer number could be a PIN.
    private static let maxVersionDigits = 2

    /// Whether a report may show the value because it cannot hold a secret: a Boolean, a word such as `yes`, a version,
    /// a build variable, or a container, of which only the opening tag is shown.
    package var isSafeToQuote: Bool {
        switch self {
        case .boolean, .dictionary, .array, .other: true
        case .data: false
        case .integer(let number): Self.isVersion(String(number))
        case .real(let number): Self.isVersion(String(number))
        case .string(let text):
            Self.settingWords.contains(text.lowercased()) || Self.isVersion(text) || Self.isVariable(text)
        }
    }

    /// Such as `1`, `TLSv1.2` and `TLS 1_0`.
    private static func isVersion(_ text: String) -> Bool {
        let characters = text.lowercased().utf8.filter { byte in !byte.isAny(of: " ._-") }
        let prefix = characters.prefix(while: \.isLetter)
        let digits = characters.dropFirst(prefix.count)
        return versionPrefixes.contains(String(decoding: prefix, as: UTF8.self))
            && (1...maxVersionDigits).contains(digits.count) && digits.allSatisfy(\.isDigit)
    }

    /// `$(NAME)` or `${NAME}`, and nothing else.
    private static func isVariable(_ text: String) -> Bool {
        guard text.hasPrefix("$(") && text.hasSuffix(")") || text.hasPrefix("${") && text.hasSuffix("}") else {
            return false
        }
        return text.utf8.dropFirst("$(".utf8.count).dropLast().allSatisfy { byte in byte.isAlphanumeric || byte == "_" }
    }
}

import CheckedBytes

extension Syntax {
    private static let scriptOpenings: [StaticString] = [
        "/*", "//", "(function", "!function", ";(", "(()", "function ", "function(", "var ", "let ", "const ",
        "import ", "window.", "\"use strict\"", "'use strict'",
    ]

    /// The syntax of a text that starts with `head`. The file name only chooses among the syntaxes that the content
    /// allows.
    init(ofTextStartingWith head: Bytes, named kind: FileKind) {
        let start = head.slice(from: head.firstIndex { byte in !byte.isSpace } ?? 0)
        if start.starts(with: "<") {
            self = .markup
        } else if start.starts(with: #"{\rtf"#) {
            self = .document
        } else if kind == .text(.settings) || Self.startsLikeSettings(start) {
            self = .settings
        } else if start.starts(with: "http://") || start.starts(with: "https://") || start.starts(with: "ws://") {
            self = .text
        } else if case .text(let named) = kind {
            self = named
        } else if kind == .source || Self.scriptOpenings.contains(where: { opening in start.starts(with: opening) }) {
            self = .script
        } else {
            self = .text
        }
    }

    /// Whether the text has at least one key with an unquoted value, and otherwise only comments, list items and
    /// section headers.
    private static func startsLikeSettings(_ head: Bytes) -> Bool {
        var hasSetting = false
        for line in Lines(head) where !line.byte(at: 0).isAny(of: "#;-") {
            let isSection = line.starts(with: "[") && line.byte(at: 1).isLetter && line.ends(with: "]")
            if isSection { continue }
            // The last line may be cut anywhere.
            if hasSetting, line.allSatisfy(\.isHostCharacter) { continue }
            guard line.isSetting else { return false }
            hasSetting = true
        }
        return hasSetting
    }
}

extension Bytes {
    /// Such as `API=…` and `api: …`, but not `Homepage: …`, a URL, or a statement of a script.
    fileprivate var isSetting: Bool {
        guard let keyEnd = firstIndex(where: { byte in !byte.isHostCharacter }), keyEnd > 0,
            !contains(where: { byte in byte.isAny(of: #"({;"'`"#) })
        else { return false }
        if matches("=", at: keyEnd) || matches(" =", at: keyEnd) {
            return true
        }
        let endsKey = matches(": ", at: keyEnd) || slice(from: keyEnd).equals(":")
        return endsKey && !(self[0].isUppercase && byte(at: 1).isLowercase)
    }
}

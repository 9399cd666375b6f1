import CheckedBytes

/// Makes text from an app safe to show in a terminal or a CI log.
extension String {
    /// Followed by `[`, these start a logging command anywhere in a line of an Azure Pipelines or GitHub log.
    private static let commandPrefixes = ["##", "##vso"]

    /// The text as one inert line: no terminal escape, line break, reordering or CI logging command survives. Nothing is
    /// masked, so this is only for what the user wrote. Text from an app needs `sanitized`.
    package var neutralized: String {
        if isPlainlyInert { return self }
        var result = ""
        for scalar in unicodeScalars {
            let opensCommand = scalar == "[" && result.endsWithCommandPrefix
            if opensCommand || scalar.isInvisible {
                let digits = String(scalar.value, radix: 16, uppercase: true)
                result += "\\u{\(digits)}"
            } else {
                result.unicodeScalars.append(scalar)
            }
        }
        return result
    }

    /// `neutralized`, for text that starts a line: GitHub's runner obeys a `::` there, even after spaces.
    package var neutralizedLine: String {
        let text = neutralized
        let indent = text.unicodeScalars.prefix(while: \.properties.isWhitespace)
        let rest = text.unicodeScalars[indent.endIndex...]
        guard rest.starts(with: "::".unicodeScalars) else { return text }
        return String(indent) + "\\" + String(rest)
    }

    /// Whether the text is printable ASCII without `##`. Nearly all text is, and needs no copy.
    private var isPlainlyInert: Bool {
        var followsHash = false
        for byte in utf8 {
            let isHash = byte == "#"
            if !byte.isPrintable || (isHash && followsHash) { return false }
            followsHash = isHash
        }
        return true
    }

    private var endsWithCommandPrefix: Bool {
        Self.commandPrefixes.contains { prefix in
            let ending = utf8.suffix(prefix.utf8.count)
            return ending.lazy.map(\.lowercased).elementsEqual(prefix.utf8)
        }
    }
}

extension Unicode.Scalar {
    /// Control, format and line-breaking characters, which could hide or reorder what a reader sees.
    package var isInvisible: Bool {
        if isASCII { return !UInt8(ascii: self).isPrintable }
        switch properties.generalCategory {
        case .control, .format, .lineSeparator, .paragraphSeparator: return true
        default: return isBarredFromXML
        }
    }

    /// The two scalars beyond ASCII that no XML document may hold, even as a reference.
    package var isBarredFromXML: Bool {
        self == "\u{FFFE}" || self == "\u{FFFF}"
    }
}

import Plist
import Redaction
import RuleEngine
import Support

/// The messages for each kind of config issue.
extension ConfigIssue {
    /// The maximum number of characters to quote from an invalid string.
    private static let quotedLength = 60

    /// `wanted` completes "it must be ...". `outcome` is a sentence, without its full stop, on what ATS does instead.
    static func invalidValue(at location: KeyLocation, wanted: String, outcome: String) -> ConfigIssue {
        var found = location.value.typeName
        if let text = location.value.string, location.value.isSafeToQuote {
            found = "the string \"\(text.truncated(to: quotedLength))\""
        }
        return ConfigIssue(
            kind: .invalidValue,
            location: location,
            explanation: "\(name: location.key) is \(found), but must be \(wanted). \(outcome).",
            fix: "Delete \(URLMask.maskedIfURL(location.key)), or make it \(wanted).")
    }

    static func duplicateKey(winner: KeyLocation, copies: Int, isBinary: Bool) -> ConfigIssue {
        let outcome =
            if isBinary {
                "In a binary plist CoreFoundation takes the first and Swift's decoder the last, so both are audited."
            } else if let position = winner.position {
                "The last one wins, at line \(position.line)."
            } else {
                "The last one wins."
            }
        return ConfigIssue(
            kind: .duplicateKey,
            location: winner,
            explanation: "\(name: winner.key) appears \(copies) times in one dictionary. \(outcome)",
            fix: "Keep one \(URLMask.maskedIfURL(winner.key)).")
    }

    static func misplacedKey(at location: KeyLocation, belongingTo level: KeyLevel) -> ConfigIssue {
        ConfigIssue(
            kind: .misplacedKey,
            location: location,
            explanation: "\(name: location.key) has no effect where it stands: ATS reads it only \(level.phrase).",
            fix: "Delete it, or move it \(level.phrase) if it is needed.")
    }

    /// `nearest` is the ATS key that the unknown key may be a misspelling of.
    static func unknownKey(at location: KeyLocation, nearest: String?) -> ConfigIssue {
        guard let nearest else {
            return ConfigIssue(
                kind: .unknownKey, location: location, explanation: noEffect(location), fix: "Delete it.")
        }
        return ConfigIssue(
            kind: .unknownKey,
            location: location,
            explanation: "\(noEffect(location)) The nearest is \(nearest).",
            fix: "Delete it, or rename it to \(nearest) if that is needed.")
    }

    /// A domain exception outside `NSExceptionDomains`.
    static func strayDomain(at location: KeyLocation) -> ConfigIssue {
        ConfigIssue(
            kind: .unknownKey,
            location: location,
            explanation: "\(noEffect(location)) A domain belongs in \(Key.exceptionDomains).",
            fix: "Delete it.")
    }

    private static func noEffect(_ location: KeyLocation) -> Message {
        "\"\(name: location.key)\" is not one of Apple's keys, so it has no effect."
    }
}

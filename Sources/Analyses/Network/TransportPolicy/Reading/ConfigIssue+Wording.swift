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
            fix: "Remove \(URLMask.maskedIfURL(location.key)) from Info.plist, or make it \(wanted).")
    }

    static func duplicateKey(winner: KeyLocation, copies: Int, isBinary: Bool) -> ConfigIssue {
        let outcome =
            if isBinary {
                """
                In a binary plist, CoreFoundation uses the first copy and Swift's decoder uses the last, so both were \
                audited.
                """
            } else if let position = winner.position {
                "iOS uses the last copy, at line \(position.line)."
            } else {
                "iOS uses the last copy."
            }
        return ConfigIssue(
            kind: .duplicateKey,
            location: winner,
            explanation: "\(name: winner.key) appears \(copies) times in one dictionary. \(outcome)",
            fix: "Keep only one copy of \(URLMask.maskedIfURL(winner.key)) in Info.plist.")
    }

    static func misplacedKey(at location: KeyLocation, belongingTo level: KeyLevel) -> ConfigIssue {
        ConfigIssue(
            kind: .misplacedKey,
            location: location,
            explanation: "\(name: location.key) has no effect in this place: ATS reads it only \(level.phrase).",
            fix: "Remove the key from Info.plist, or move it \(level.phrase) if it is needed.")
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
            explanation: "\(noEffect(location)) It may be a misspelling of \(nearest).",
            fix: "Remove the key from Info.plist, or rename it to \(nearest) if the app needs that setting.")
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

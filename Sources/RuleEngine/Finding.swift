import Evidence
import Support
import TransportPolicy

/// What a check saw. The engine makes a `Finding` of it.
package struct Observation: Sendable {
    package var subject: String?
    package var location: KeyLocation
    /// Its first sentence stands alone.
    package var message: String
    package var confidence = Confidence.high
    /// The smallest fix for this case, where it says more than the rule's.
    package var fix: String?
    package var evidence: [Exhibit] = []
    package var permission: Permission?
    /// It is about an entry that includes subdomains, which a waiver must accept in so many words.
    package var includesSubdomains = false
    /// Overrides the rule's answer.
    package var needsReview: Bool?
    /// The finding that this one adds detail to.
    package var elaborates: (rule: String, subject: String?)?
}

/// A URL, a symbol or a reading, with the file that holds it.
package struct Exhibit: Hashable, Sendable {
    package let text: String
    package let file: String
}

extension Exhibit {
    init(_ sighting: Sighting) {
        self.init(text: sighting.url, file: sighting.file)
    }

    init(_ use: SignUse) {
        self.init(text: use.symbol, file: use.file)
    }
}

/// The part of the policy that a finding reports. A baseline passes the finding unless that part allows more.
package enum Permission: Sendable {
    /// What this cause allows; in one aspect, or with nil in any.
    case granted(by: Decision.Cause, Allowance.Aspect? = nil)
    case cleartext(to: [Host])
    /// It comes with a setting that allows nothing of itself.
    case nothing
}

@dynamicMemberLookup
package struct Finding: Sendable {
    package let rule: Rule
    /// The rule's, unless the config overrides it.
    package var severity: Severity
    /// The bundle's identifier, or its path where it has none.
    package let bundle: String
    package let bundlePath: String
    package var observation: Observation
    /// Further keys with the same fault and subject.
    package var related: [KeyLocation] = []

    package subscript<Value>(dynamicMember path: KeyPath<Observation, Value>) -> Value { observation[keyPath: path] }

    package var fix: String { observation.fix ?? rule.fix }
    package var needsReview: Bool { observation.needsReview ?? (rule.review == .required) }
}

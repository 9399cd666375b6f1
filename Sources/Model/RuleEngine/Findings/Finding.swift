import Bundles
import Redaction
import Support

/// Identifies a finding within a bundle. There is at most one finding for each rule and subject.
package struct FindingKey: Hashable, Sendable {
    package let rule: String
    package let subject: String?

    package init(rule: String, subject: String?) {
        self.rule = rule
        self.subject = subject
    }

    /// A subject as reports show it, and as waivers and baselines match it.
    package static func shownSubject(_ subject: String) -> String { URLMask.maskedIfURL(subject).masked }

    /// "cleartext-domain a.com".
    package var name: String {
        guard let subject else { return rule }
        return "\(rule) \(subject)"
    }
}

/// One rule's result for one subject in one bundle. See `Observation` for the properties that are forwarded from it.
package struct Finding: Sendable {
    package let rule: Rule
    /// The rule's severity, unless the config overrides it.
    package var severity: Severity
    /// The bundle's identifier, or its path where it has none.
    package let bundle: String
    package let bundlePath: String
    /// Other locations with the same problem and subject.
    package let related: [Location]
    private var shared: SharedObservation
    private var observation: Observation { shared.value }

    package init(_ observation: Observation, of rule: Rule, in bundle: AppBundle, related: [Location] = []) {
        shared = SharedObservation(observation)
        self.rule = rule
        self.severity = rule.severity
        self.bundle = bundle.label
        self.bundlePath = bundle.path
        self.related = related
    }

    package var key: FindingKey { FindingKey(rule: rule.id, subject: subject) }
    /// With its secrets masked.
    package var subject: String? { shared.shownSubject }
    /// Use only to compute the fingerprint, because the unmasked subject may contain a secret.
    package var unmaskedKey: FindingKey { FindingKey(rule: rule.id, subject: observation.subject) }
    package var location: Location { observation.location }
    package var message: Message { observation.message }
    package var confidence: Confidence { observation.confidence }
    /// The SDK that all of it lies in. Nil for the app's own code, and for code whose owner is not known.
    package var component: String? { observation.component }
    package var evidence: [Evidence] { observation.evidence }
    package var grounds: (any Grounds)? { observation.grounds }
    package var includesSubdomains: Bool { observation.includesSubdomains }
    package var subsumes: FindingKey? { observation.subsumes }
    package var topics: Set<Topic> { observation.topics }
    package var needsReview: Bool { observation.needsReview ?? rule.needsReview }

    package var fix: String {
        let fix = observation.fix ?? rule.guidance.fix
        guard let component else { return fix }
        return
            "Update \(component), turn this off in its settings, or remove it. If no version helps, ask its vendor for this: \(fix)"
    }

    /// The source line of its location, or of that of some evidence, if a dSYM gave it.
    package func source(of location: Location) -> Location? { observation.sources[location]?.line }

    /// Its location, and those of its evidence.
    package var locations: [Location] { [location] + evidence.compactMap(\.location) }

    /// With the SDK that it lies in, if there is one.
    func attributed(by ownership: Ownership) -> Finding {
        let owners = evidence.isEmpty ? [ownership.sdk(at: location)] : evidence.map { item in item.sdk(by: ownership) }
        guard let owner = owners[0], owners.allSatisfy({ other in other == owner }) else { return self }
        return changing { observation in observation.component = owner }
    }

    /// With its source lines and its functions' names. The subject stays, and so does the fingerprint.
    func symbolicated(by sources: [Location: SourcePlace]) -> Finding {
        guard locations.contains(where: sources.keys.contains) else { return self }
        return changing { observation in
            observation.sources = sources
            observation.location = observation.location.named(by: sources)
            observation.message = observation.message.namingFunctions(by: sources)
            observation.evidence = observation.evidence.map { item in
                guard case .symbol(let text, let location) = item else { return item }
                return .symbol(text, at: location.named(by: sources))
            }
        }
    }

    private func changing(_ change: (inout Observation) -> Void) -> Finding {
        var (finding, observation) = (self, observation)
        change(&observation)
        finding.shared = SharedObservation(observation)
        return finding
    }
}

/// Boxes an observation. Reports sort and filter findings often, and each unboxed copy would retain a dozen references.
private final class SharedObservation: Sendable {
    let value: Observation
    let shownSubject: String?

    init(_ value: Observation) {
        shownSubject = value.subject.map(FindingKey.shownSubject)
        self.value = value
    }
}

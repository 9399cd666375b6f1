import Bundles
import Support

/// An analysis's own record of the basis for a finding, which it reads back when comparing with a baseline.
package protocol Grounds: Sendable {}

/// What a check saw. With its rule and its bundle, it becomes a `Finding`.
package struct Observation: Sendable {
    /// What the observation is about, such as a host or a key. Nil for a rule that fires once for a bundle.
    package var subject: String?
    package var location: Location
    /// The first sentence must make sense on its own.
    package var message: Message
    package var confidence: Confidence
    /// The smallest fix for this case, if that is more specific than the rule's general fix.
    package var fix: String?
    package var evidence: [Evidence]
    package var grounds: (any Grounds)?
    /// Whether the finding also covers the subject's subdomains. A waiver then needs `"subdomains": true`.
    package var includesSubdomains = false
    /// Overrides the rule's `needsReview`, which says whether App Review will ask for a reason.
    package var needsReview: Bool?
    /// A less severe finding in the same bundle that this one fully covers, so that a report can omit it.
    package var subsumes: FindingKey?
    /// Selects the checklist tests that the finding affects, for a rule whose findings relate to different tests.
    package var topics: Set<Topic> = []

    var component: String?
    var sources: [Location: SourcePlace] = [:]

    package init(
        subject: String? = nil, location: Location, message: Message, confidence: Confidence = .high,
        fix: String? = nil, evidence: [Evidence] = [], grounds: (any Grounds)? = nil
    ) {
        self.subject = subject
        self.location = location
        self.message = message
        self.confidence = confidence
        self.fix = fix
        self.evidence = evidence
        self.grounds = grounds
    }

    /// Adds the evidence items that are not already present.
    package mutating func addEvidence(_ evidenceItems: [Evidence]) {
        evidence = (evidence + evidenceItems).uniqued()
    }
}

import Bundles
import Support

/// An analysis's own record of what a finding rests on. It gets it back when it compares with a baseline.
package protocol Grounds: Sendable {}

/// What a check saw. With its rule and its bundle, it becomes a `Finding`.
package struct Observation: Sendable {
    /// What it is about, such as a host or a key. Nil for a rule that fires once for a bundle.
    package var subject: String?
    package var location: Location
    /// Its first sentence stands alone.
    package var message: Message
    package var confidence: Confidence
    /// The smallest fix for this case, where it says more than the rule's.
    package var fix: String?
    package var evidence: [Evidence]
    package var grounds: (any Grounds)?
    /// It also covers the subject's subdomains, which a waiver must accept in so many words.
    package var includesSubdomains = false
    /// Overrides the rule's answer.
    package var needsReview: Bool?
    /// A milder finding of the same bundle that this one repeats in full, so that a person need not read both.
    package var subsumes: FindingKey?
    /// For the checklist, where the findings of one rule bear on different tests.
    package var topics: Set<Topic> = []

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

    /// Adds the exhibits that it does not have yet.
    package mutating func addEvidence(_ evidenceItems: [Evidence]) {
        evidence = (evidence + evidenceItems).uniqued()
    }
}

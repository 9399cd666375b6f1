import Bundles
import Plist
import RuleEngine

/// A finding with the gate's decision about it.
package struct JudgedFinding: Sendable {
    /// How the finding compares with the baseline.
    package enum Status: String, Sendable {
        case new, wider, unchanged
    }

    package let finding: Finding
    package let fingerprint: String
    /// Nil without a baseline.
    package internal(set) var status: Status?
    /// True if the finding is not in the baseline, but the baseline already allowed everything that it reports.
    package internal(set) var isNarrowing = false
    package internal(set) var waiver: Waiver?
    package internal(set) var failsGate = false
    /// Its place in the repository: a line of code, or the same key in the source plist or the nearest one there.
    package internal(set) var source: Location?

    /// Where tools that annotate files should point.
    package var place: Location { source ?? finding.location }
}

/// The fields of the finding that reports use most.
extension JudgedFinding {
    package var rule: Rule { finding.rule }
    /// Tells rules apart, including those of manual findings, which share an id.
    package var ruleIdentity: ObjectIdentifier { ObjectIdentifier(finding.rule) }
    package var isManual: Bool { rule.id == Rule.manualID }
    package var severity: Severity { finding.severity }
    package var confidence: Confidence { finding.confidence }
    package var bundle: String { finding.bundle }
    package var subject: String? { finding.subject }
    package var component: String? { finding.component }
    package var location: Location { finding.location }
    package var evidence: [Evidence] { finding.evidence }
    package var fix: String { finding.fix }
    package var message: String { finding.message.text }
}

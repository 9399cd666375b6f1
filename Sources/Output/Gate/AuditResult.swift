import Bundles
import RuleEngine

/// One input, ready to be reported.
package struct AuditResult: Sendable {
    package let assessment: Assessment
    /// Most severe first, and without the waived ones.
    package let findings: [JudgedFinding]
    package let waived: [JudgedFinding]
    /// Baseline findings that are no longer present.
    package let fixed: [StoredFinding]
    /// Baseline findings that this audit could not check for.
    package let notRetested: [StoredFinding]
    /// What else differs from the baseline.
    package let changes: [Change]
    /// The baseline's name and version, where there is a baseline.
    package let comparedWith: String?
    package let engagement: TesterRecord.Engagement
    let answers: AnswerSheet

    package var inspection: Inspection { assessment.inspection }

    package var acceptedRisks: [JudgedFinding] { waived.filter { finding in finding.waiver?.kind == .accepted } }
    package var falsePositives: [JudgedFinding] { waived.filter { finding in finding.waiver?.kind == .falsePositive } }

    package var verdict: Verdict {
        guard inspection.errors.isEmpty else { return .incomplete }
        return findings.contains(where: \.failsGate) ? .fail : .pass
    }
}

/// The raw values are the exit statuses, and a worse verdict has a higher one.
package enum Verdict: Int32, Sendable {
    case pass = 0
    case fail = 1
    case incomplete = 3

    package var name: String {
        switch self {
        case .pass: "pass"
        case .fail: "fail"
        case .incomplete: "incomplete"
        }
    }
}

import Bundles
import RuleEngine

/// Tells whether a finding about calls or imports shows more than it did in a baseline.
///
/// A stripped executable has one subject for all its functions, so the calls are compared too. Their addresses change
/// with every build, and their texts do not.
struct EarlierMatches: EarlierState, Comparison {
    func comparison(with bundle: AppBundle, expiredSuppressions: [ExpiredSuppression]) -> any Comparison { self }

    func isWider(_ finding: Finding, than earlier: StoredFinding) -> Bool {
        guard finding.rule.needs == .calls else {
            // One finding stands for all the files that have an import.
            return finding.rule.definition != nil && finding.subject == nil && finding.namesNewFile(since: earlier)
        }
        if finding.confidence > earlier.confidence { return true }

        var unmatched = Dictionary(earlier.evidence.map { text in (text, 1) }, uniquingKeysWith: +)
        return finding.evidence.contains { evidenceItem in
            unmatched[evidenceItem.text, default: 0] -= 1
            return unmatched[evidenceItem.text, default: 0] < 0
        }
    }

    /// A new call is new, whatever the policy allowed before.
    func wasAllowed(_ finding: Finding) -> Bool { false }
}

import Bundles
import Redaction
import RuleEngine

/// Tells whether a finding about calls or imports shows more than it did in a baseline.
///
/// A stripped executable has one subject for all its functions, so the calls are compared too. Their addresses change
/// with every build, and their texts do not.
struct EarlierMatches: EarlierState, Comparison {
    func comparison(with bundle: AppBundle, expiredSuppressions: [ExpiredSuppression]) -> any Comparison { self }

    func isWider(_ finding: Finding, than earlier: StoredFinding) -> Bool {
        let sumsUpCalls = finding.subject == nil && earlier.hasEvidenceInCode
        guard (finding.rule.needs == .calls && finding.subject != nil) || sumsUpCalls else {
            // One finding stands for all the files that have an import.
            return finding.rule.definition != nil && finding.subject == nil && finding.namesNewFile(since: earlier)
        }
        if finding.confidence > earlier.confidence { return true }

        var unmatched = Dictionary(earlier.evidence.map { text in (text, 1) }, uniquingKeysWith: +)
        func take(_ text: String) -> Bool {
            guard unmatched[text, default: 0] > 0 else { return false }
            unmatched[text, default: 0] -= 1
            return true
        }
        // A call that is now behind a condition may be one that was not, but not the other way round.
        let left = finding.evidence.map(\.text.masked).filter { text in !take(text) }
        return left.contains { text in
            !text.hasSuffix(Evidence.conditionMark) || !take(String(text.dropLast(Evidence.conditionMark.count)))
        }
    }

    /// A new call is new, whatever the policy allowed before.
    func wasAllowed(_ finding: Finding) -> Bool { false }
}

extension Evidence {
    fileprivate static let conditionMark = " (behind a condition)"

    /// The same call, marked so that a baseline can tell when it loses its condition.
    package var behindCondition: Evidence {
        location.map { location in .symbol(text + Self.conditionMark, at: location) } ?? self
    }
}

import Bundles
import CheckedBytes
import RuleEngine
import Support

/// One finding stands for all of a bundle's files with a fault, so a further file makes it wider than in a baseline.
struct EarlierHardening: EarlierState, Comparison {
    func comparison(with bundle: AppBundle, expiredSuppressions: [ExpiredSuppression]) -> any Comparison { self }

    func isWider(_ finding: Finding, than earlier: StoredFinding) -> Bool {
        guard HardeningAnalysis.rules.contains(where: { rule in rule === finding.rule }) else { return false }
        return finding.namesNewFile(since: earlier) || opensFurther(finding, than: earlier)
    }

    /// Whether a web view may go to hosts that no earlier pattern admitted.
    private func opensFurther(_ finding: Finding, than earlier: StoredFinding) -> Bool {
        finding.evidence.contains { item in
            guard let config = WebViewConfig(at: Bytes(item.origin.lastPathComponent.utf8)),
                let pattern = config.openPattern(item.text)
            else { return false }
            return !earlier.evidence.compactMap(config.openPattern).contains { old in old.covers(pattern) }
        }
    }

    func wasAllowed(_ finding: Finding) -> Bool { false }
}

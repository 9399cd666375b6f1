import Bundles
import RuleEngine

/// One finding stands for all of a bundle's files with a fault, so a further file makes it wider than in a baseline.
struct EarlierHardening: EarlierState, Comparison {
    func comparison(with bundle: AppBundle, expiredSuppressions: [ExpiredSuppression]) -> any Comparison { self }

    func isWider(_ finding: Finding, than earlier: StoredFinding) -> Bool {
        HardeningAnalysis.rules.contains { rule in rule === finding.rule } && finding.namesNewFile(since: earlier)
    }

    func wasAllowed(_ finding: Finding) -> Bool { false }
}

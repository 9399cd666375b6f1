import Bundles
import RuleEngine
import Support

/// One finding stands for all of a bundle's files with a fault, so a further file makes it wider than in a baseline.
struct EarlierHardening: EarlierState, Comparison {
    func comparison(with bundle: AppBundle, expiredSuppressions: [ExpiredSuppression]) -> any Comparison { self }

    func isWider(_ finding: Finding, than earlier: StoredFinding) -> Bool {
        guard finding.rule.family == HardeningAnalysis.family else { return false }
        let earlierFiles = (earlier.json["evidence"]?.elements ?? []).compactMap { evidenceItem in
            evidenceItem["file"]?.string
        }
        let known = Set(earlierFiles.map { file in Self.path(of: file, inBundle: earlier.bundlePath) })
        return finding.evidence.contains { evidenceItem in
            !known.contains(Self.path(of: evidenceItem.origin, inBundle: finding.bundlePath))
        }
    }

    func wasAllowed(_ finding: Finding) -> Bool { false }

    /// The bundle itself may have moved, as from an .ipa to a folder.
    private static func path(of file: String, inBundle bundlePath: String) -> [String] {
        let parts = file.components(separatedBy: "/")
        let root = bundlePath.components(separatedBy: "/")
        return parts.starts(with: root) ? Array(parts.dropFirst(root.count)) : parts
    }
}

import Bundles
import RuleEngine
import Support

/// Finds what an app should not ship: private keys, vendors' tokens and development files.
package struct SecretAnalysis: Analysis {
    package static let rules = checks.map(\.rule)

    /// Whether this analysis reports what was not searched. If the network family runs, that family reports it instead.
    private let statesCoverage: Bool

    package init(settings: AuditSettings) {
        statesCoverage = !settings.families.contains(AuditSettings.defaultFamily)
    }

    package func fileReader(for bundles: [AppBundle], budgets: InputBudgets) -> (any FileReader)? {
        SecretReader(budget: budgets[.secrets])
    }

    package func conclude(_ inspection: inout Inspection, budgets: InputBudgets) {
        guard statesCoverage else { return }
        for index in inspection.bundles.indices {
            let archives = inspection.bundles[index].files.having(FileSecrets.self).filter { file in
                file.facts[FileSecrets.self]?.isArchive == true
            }
            let listed = Set(inspection.bundles[index].coverage.unopenedArchives)
            for archive in archives.sorted(by: \.path) where !listed.contains(archive.name) {
                inspection.bundles[index].coverage.addUnopenedArchive(archive)
            }
        }
    }

    package func findings(in bundle: AppBundle, of inspection: Inspection) -> [Finding] {
        let context = SecretContext(bundle)
        return checks.filter { check in check.rule.canRun(on: bundle) }.flatMap { check in
            check.observe(context).map { observation in Finding(observation, of: check.rule, in: bundle) }
        }
    }

    package func sections(of inspection: Inspection, for reportDetail: ReportDetail) -> [ReportSection] {
        let gaps = inspection.bundles.flatMap(\.coverage.gaps).uniqued()
        guard statesCoverage, !gaps.isEmpty else { return [] }
        let files = gaps.map { gap in "\(gap.file) (\(gap.reason.rawValue))" }
        let sentence = "Secrets could not be searched for in \(files.listed())."
        return [ReportSection("Not searched", .afterFindings, blocks: [.paragraph(sentence)])]
    }

    package static func earlierState(of stored: StoredBundle) -> (any EarlierState)? {
        EarlierFiles()
    }
}

/// Compares findings with a baseline. An added secret has its own subject, and so is a new finding. An added
/// development file widens the existing finding.
private struct EarlierFiles: EarlierState, Comparison {
    func comparison(with bundle: AppBundle, expiredSuppressions: [ExpiredSuppression]) -> any Comparison { self }

    func isWider(_ finding: Finding, than earlier: StoredFinding) -> Bool {
        // Compare counts and not names, since a bundler gives its source maps new names in each build.
        finding.grounds is DevelopmentFiles && finding.evidence.count > earlier.evidence.count
    }

    func wasAllowed(_ finding: Finding) -> Bool { false }
}

import Bundles
import RuleEngine
import Support

/// What an app ships that should have stayed with its makers: private keys, vendors' tokens and development files.
package struct SecretAnalysis: Analysis {
    package static let rules = checks.map(\.rule)

    /// Where the network family runs, it says what was not searched.
    private let statesCoverage: Bool

    package init(settings: AuditSettings) {
        statesCoverage = !settings.families.contains(AuditSettings.defaultFamily)
    }

    package func fileReader(for bundles: [AppBundle], shared: inout Facts) -> (any FileReader)? {
        let budget = shared[SecretBudget.self] ?? SecretBudget()
        shared[SecretBudget.self] = budget
        return SecretReader(budget: budget)
    }

    package func conclude(_ inspection: inout Inspection, shared: inout Facts) {
        guard statesCoverage else { return }
        for index in inspection.bundles.indices {
            let archives = inspection.bundles[index].files.filter { file in
                file.facts[FileSecrets.self]?.isArchive == true
            }
            inspection.bundles[index].coverage.unopenedArchives = archives.map(\.name).sorted()
        }
    }

    package func findings(in bundle: AppBundle, of inspection: Inspection) -> [Finding] {
        let context = SecretContext(bundle)
        return checks.filter { check in check.canRun(on: bundle) }.flatMap { check in
            check.observe(context).map { observation in Finding(observation, of: check.rule, in: bundle) }
        }
    }

    package func sections(of inspection: Inspection, for reportDetail: ReportDetail) -> [ReportSection] {
        let gaps = inspection.bundles.flatMap(\.coverage.gaps).uniqued()
        guard statesCoverage, !gaps.isEmpty else { return [] }
        let files = gaps.map { gap in "\(gap.file) (\(gap.reason.rawValue))" }
        let sentence = "Secrets could lie unseen in \(files.listed())."
        return [ReportSection("Not searched", .afterFindings, blocks: [.paragraph(sentence)])]
    }

    package static func earlierState(of stored: StoredBundle) -> (any EarlierState)? {
        EarlierFiles()
    }
}

/// A further secret has its own subject, and so is new. A further development file makes its finding wider.
private struct EarlierFiles: EarlierState, Comparison {
    func comparison(with bundle: AppBundle, expiredSuppressions: [ExpiredSuppression]) -> any Comparison { self }

    func isWider(_ finding: Finding, than earlier: StoredFinding) -> Bool {
        // By their number, since a bundler gives its source maps new names in each build.
        finding.grounds is DevelopmentFiles && finding.evidence.count > earlier.evidence.count
    }

    func wasAllowed(_ finding: Finding) -> Bool { false }
}

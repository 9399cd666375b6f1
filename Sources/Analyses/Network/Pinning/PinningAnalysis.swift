import Bundles
import RuleEngine
import Support

/// Reports what may defeat a proxy: each bundle's pinned hosts, pinning libraries and certificates. It has no rules.
package struct PinningAnalysis: Analysis {
    private let today: Day
    private let team: TeamPolicy

    /// Always runs, because every JSON report includes this analysis's fields.
    package static func isNeeded(by settings: AuditSettings) -> Bool { true }
    package static func reports(for settings: AuditSettings) -> Bool { settings.runsDefaultFamily }

    package init(settings: AuditSettings) {
        today = settings.today
        team = settings.team
    }

    package func fileReader(for bundles: [AppBundle], budgets: InputBudgets) -> (any FileReader)? {
        CertificateReader(budget: budgets[CertificateReader.limit])
    }

    package func conclude(_ inspection: inout Inspection, budgets: InputBudgets) {
        for index in inspection.bundles.indices {
            let pinning = BundlePinning(of: inspection.bundles[index], on: today)
            inspection.bundles[index].facts[BundlePinning.self] = pinning
        }
    }

    package func hints(in bundle: AppBundle, of inspection: Inspection) -> [Hint] {
        PinningHints(for: bundle, of: inspection, team: team, on: today).all
    }

    package func sections(of inspection: Inspection, for reportDetail: ReportDetail) -> [ReportSection] {
        PinningSection(bundles: inspection.bundles, reportDetail: reportDetail, today: today).sections
    }

    package func fields(of bundle: AppBundle) -> [JSON.Member] {
        [JSON.Member(key: "pinning", value: bundle.pinning.json)]
    }
}

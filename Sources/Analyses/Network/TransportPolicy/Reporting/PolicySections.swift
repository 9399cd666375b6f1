import Bundles
import RuleEngine
import Support

/// The effective policy of each bundle, for a report. Bundles with the same policy share a table.
struct PolicySections {
    private static let title = "Effective policy"
    private static let rowsForAuditor = 12

    let bundles: [AppBundle]
    let reportDetail: ReportDetail

    var sections: [ReportSection] {
        switch reportDetail.audience {
        case .auditor: forAuditor
        case .reviewer: [section(Self.title, .afterFindings, of: bundles, rows: ReportDetail.rowsForReviewer)]
        case .client: [section("What each host may do", .beforeFindings, of: bundles, rows: .max)]
        }
    }

    private func section(_ title: String, _ placement: ReportSection.Placement, of shown: [AppBundle], rows: Int)
        -> ReportSection
    {
        let paths = Set(shown.map(\.path))
        return ReportSection(title, placement, for: bundles, reportDetail: reportDetail) { bundle in
            guard paths.contains(bundle.path) else { return [] }
            return [.table(PolicyTable(bundle.policy).table(limit: reportDetail.limit(rows)))]
        }
    }

    /// Bundles with default ATS are listed in one line instead of a table, unless they share the first bundle's table.
    private var forAuditor: [ReportSection] {
        guard let first = bundles.first else { return [] }
        guard bundles.count > 1 else {
            return [section(Self.title, .beforeFindings, of: bundles, rows: Self.rowsForAuditor)]
        }
        let firstTable = PolicyTable(first.policy).table()
        var tabled: [AppBundle] = []
        var plain: [AppBundle] = []
        for bundle in bundles {
            let policy = PolicyTable(bundle.policy)
            if policy.isDefault, policy.table() != firstTable { plain.append(bundle) } else { tabled.append(bundle) }
        }
        let tables = section(Self.title, .beforeFindings, of: tabled, rows: Self.rowsForAuditor)
        guard !plain.isEmpty else { return [tables] }
        return [tables, ReportSection(nil, .beforeFindings, blocks: [.paragraph(line(aboutDefault: plain))])]
    }

    private func line(aboutDefault bundles: [AppBundle]) -> String {
        let line = "Default ATS: \(reportDetail.names(of: bundles.map(\.labelWithKind)))."
        let exempt = bundles.flatMap { bundle in PolicyTable(bundle.policy).exemptHosts }.uniqued()
        return exempt.isEmpty ? line : "\(line) ATS does not cover: \(exempt.joined(separator: "; "))."
    }
}

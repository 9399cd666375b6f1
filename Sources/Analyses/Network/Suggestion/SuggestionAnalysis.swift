import Bundles
import Endpoints
import RuleEngine
import Strings
import Support
import TransportPolicy

/// Adds the suggested ATS dictionary and App Review's likely questions to the client report. It has no rules.
package struct SuggestionAnalysis: Analysis {
    /// With more hosts, the dictionary could be too long to read and slower to compute than the rest of the report.
    private static let maxHosts = 10_000

    package static func isNeeded(by settings: AuditSettings) -> Bool { settings.runsDefaultFamily }
    package static func reports(for settings: AuditSettings) -> Bool { settings.runsDefaultFamily }

    package init(settings: AuditSettings) {}

    package func sections(of inspection: Inspection, for reportDetail: ReportDetail) -> [ReportSection] {
        guard reportDetail.audience == .client else { return [] }
        let bundles = inspection.bundles
        let reviewTitle = "Exceptions that need a justification in App Review"
        return [
            ReportSection(
                "Suggested dictionary", .afterFindings, for: bundles, reportDetail: reportDetail, blocks: suggestion),
            ReportSection(reviewTitle, .afterFindings, for: bundles, reportDetail: reportDetail, blocks: review),
        ]
    }

    private func suggestion(for bundle: AppBundle) -> [ReportSection.Block] {
        guard !PolicyTable(bundle.policy).isDefault else { return [] }
        guard bundle.evidence.hosts.count <= Self.maxHosts else {
            return [
                .paragraph("The app names too many hosts for this page. The suggest command prints the dictionary.")
            ]
        }
        return [.listing(Suggestion(for: bundle).snippet)]
    }

    private func review(of bundle: AppBundle) -> [ReportSection.Block] {
        let items = bundle.policy.variants.flatMap(ReviewItem.all).uniqued(by: \.text)
        let headings = ["Exception", "A reason that App Review considers"]
        return [.table(Table(headings, of: items) { item in [Cell(item.text), Cell(item.usualReason)] })]
    }
}

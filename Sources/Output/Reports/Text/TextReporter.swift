import Bundles
import Gate
import RuleEngine
import Support

/// The report for a terminal: identity, errors, findings between the analyses' sections, and the verdict.
struct TextReporter: Reporter {
    private static let maxErrors = 20

    let settings: ReportSettings

    var separator: String { "\n" + String(repeating: "-", count: settings.style.width) + "\n\n" }

    func items(for result: AuditResult) -> [String] {
        let inspection = result.inspection
        // Against a baseline, the reader wants what changed.
        let isDiff = result.comparedWith != nil && !settings.isVerbose
        let sections = isDiff ? [] : result.assessment.sections(for: reportDetail)
        let findings = result.findings.filter { finding in !isDiff || finding.status != .unchanged }

        var page = TextPage(settings.style)
        writeIdentity(of: inspection, to: &page)
        writeErrors(of: inspection, to: &page)
        write(sections, at: .beforeFindings, to: &page)
        ChangeList(result: result, reportDetail: reportDetail).write(to: &page)
        let groups = FindingGroup.groups(ofDistinct: findings)
        for isOwn in [true, false] {
            let owned = groups.filter { group in (group.component == nil) == isOwn }
            if !isOwn, !owned.isEmpty { page.heading(FindingGroup.titleOfSDKs) }
            for group in owned {
                FindingText(group, reportDetail: reportDetail, namesBundles: inspection.bundles.count > 1).write(
                    to: &page)
            }
        }
        writeWaived(result.waived, to: &page)
        write(sections, at: .afterFindings, to: &page)
        ChecklistText(result: result, isVerbose: settings.isVerbose).write(to: &page)

        page.blank()
        for note in result.coverageNotes { page.paragraph(note, ink: .dim) }
        page.paragraph(result.verdictLine(settings), ink: ink(for: result.verdict))
        return [page.text]
    }

    func footer(_ summary: RunSummary) -> String {
        guard summary.inputCount > 1 else { return "" }
        var page = TextPage(settings.style)
        if !summary.inputsByRule.isEmpty { page.table(summary.ruleTable(of: settings.catalogue), indent: 0) }
        page.blank()
        page.paragraph(summary.line, ink: ink(for: summary.verdict))
        return separator + page.text
    }

    private var reportDetail: ReportDetail { ReportDetail(.auditor, isVerbose: settings.isVerbose) }

    private func ink(for verdict: Verdict) -> Ink { verdict == .pass ? .green : .red }

    private func writeIdentity(of inspection: Inspection, to page: inout TextPage) {
        page.line(inspection.path, .bold)
        if let main = inspection.main {
            let parts = [main.name == nil ? "" : main.title, main.identity].filter { part in !part.isEmpty }
            if !parts.isEmpty { page.paragraph(parts.joined(separator: ", ")) }
        }
        page.blank()
    }

    private func writeErrors(of inspection: Inspection, to page: inout TextPage) {
        let shown = inspection.errors.prefix(reportDetail.limit(Self.maxErrors))
        for error in shown {
            let text = error.file == inspection.path ? error.cause : error.description
            page.paragraph(text, label: Stroke("ERROR  ", .red), keepingWhole: error.file)
        }
        let omitted = inspection.errors.count - shown.count
        if omitted > 0 { page.line("and \(omitted) more; --verbose lists all", .dim) }
    }

    private func write(_ sections: [ReportSection], at placement: ReportSection.Placement, to page: inout TextPage) {
        for section in sections where section.placement == placement {
            page.blank()
            if let title = section.title { page.heading(title) }
            for (index, block) in section.blocks.enumerated() {
                switch block {
                case .caption(let text): page.caption(text, isFirst: index == 0)
                case .paragraph(let text): page.paragraph(text, indent: section.title == nil ? 0 : 2)
                case .fact(let label, let text): page.paragraph(text, indent: 2, label: Stroke("\(label): ", .dim))
                case .table(let table): page.table(table)
                case .listing(let lines): page.listing(lines)
                }
            }
        }
    }

    private func writeWaived(_ waived: [JudgedFinding], to page: inout TextPage) {
        guard !waived.isEmpty else { return }
        page.heading("Waived")
        for finding in waived { page.paragraph(finding.waiverLine, indent: 2, label: Stroke("- "), isUsersText: true) }
    }
}

import Bundles
import Gate
import RuleEngine
import Support

/// The report for a terminal: identity, errors, findings between the analyses' sections, and the verdict.
struct TextReporter: Reporter {
    private static let maxErrors = 20
    /// With more apps than this, each gets a line for each rule, unless `--verbose` is given.
    private static let maxAppsInFull = 5

    let settings: ReportSettings

    private var isBrief: Bool { settings.inputCount > Self.maxAppsInFull && !settings.isVerbose }
    private var divider: String { "\n" + String(repeating: "-", count: settings.style.width) + "\n\n" }

    var separator: String { isBrief ? "\n" : divider }

    func items(for result: AuditResult) -> [String] { [isBrief ? briefText(of: result) : fullText(of: result)] }

    private func briefText(of result: AuditResult) -> String {
        var page = TextPage(settings.style)
        page.line(result.inspection.path, .bold)
        writeErrors(of: result.inspection, to: &page)
        for group in FindingGroup.groups(ofDistinct: result.findings.filter { each in each.status != .unchanged }) {
            FindingText(group, reportDetail: reportDetail, namesBundles: false).writeBriefly(to: &page)
        }
        for note in result.notesOnUnreadParts { page.paragraph(note, indent: 2, ink: .dim) }
        page.paragraph(result.verdictLine(settings), indent: 2, ink: ink(for: result.verdict))
        return page.text
    }

    private func fullText(of result: AuditResult) -> String {
        let inspection = result.inspection
        // Against a baseline, the reader wants what changed.
        let isDiff = result.comparedWith != nil && !settings.isVerbose
        let sections = isDiff ? [] : result.assessment.sections(for: reportDetail)
        let findings = result.findings.filter { finding in !isDiff || finding.status != .unchanged }

        var page = TextPage(settings.style)
        writeIdentity(of: inspection, to: &page)
        writeErrors(of: inspection, to: &page)
        if settings.explainsATS, settings.inputCount == 1, !inspection.bundles.isEmpty {
            page.paragraph(Glossary.ats, ink: .dim)
        }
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
        writeWaived(of: result, to: &page)
        write(sections, at: .afterFindings, to: &page)
        ChecklistText(result: result, isVerbose: settings.isVerbose).write(to: &page)

        page.blank()
        if findings.contains(where: \.isUnsure) { page.paragraph(Glossary.confidence, ink: .dim) }
        for note in result.coverageNotes(settings) { page.paragraph(note, ink: .dim) }
        page.paragraph(result.verdictLine(settings), ink: ink(for: result.verdict))
        return page.text
    }

    func footer(_ summary: RunSummary) -> String {
        guard summary.inputCount > 1 else { return "" }
        var page = TextPage(settings.style)
        let fleet = Fleet(summary, settings: settings, audience: .auditor)
        if settings.explainsATS, settings.inputCount > 1 { page.paragraph(Glossary.ats, ink: .dim) }
        if isBrief { page.paragraph("For the details and the fixes, scan one app or add --verbose.", ink: .dim) }
        page.heading("The apps, worst first")
        page.table(fleet.table())
        page.paragraph(fleet.legend, indent: 2, ink: .dim)
        for (title, table) in fleet.sharedTables {
            page.heading(title)
            page.table(table)
        }
        page.blank()
        if isBrief, let note = settings.noteOnFamilies { page.paragraph(note, ink: .dim) }
        page.paragraph(summary.line, ink: ink(for: summary.verdict))
        return divider + page.text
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

    private func writeWaived(of result: AuditResult, to page: inout TextPage) {
        for (title, findings) in result.waivedByKind {
            page.heading(title)
            for finding in findings {
                page.paragraph(finding.waiverLine, indent: 2, label: Stroke("- "), isUsersText: true)
            }
        }
    }
}

import Bundles
import Gate
import RuleEngine
import Support

/// The checklist as text. The default scan shows it only with `--verbose`, and a wider one lists what fails.
struct ChecklistText {
    private static let statusWidth = 9
    private static let maxNames = 20

    let result: AuditResult
    let isVerbose: Bool

    func write(to page: inout TextPage) {
        guard isVerbose || (result.assessment.runsOtherFamily && result.comparedWith == nil) else { return }
        let rows = result.checklist
        guard !rows.isEmpty, !result.inspection.bundles.isEmpty || isVerbose else { return }
        page.heading("\(ChecklistWording.title): \(ChecklistWording.tally(of: rows))")
        guard isVerbose else {
            for row in rows where row.status == .fail { writeTitle(of: row, to: &page) }
            page.paragraph("--verbose shows every test, with the functions to read.", indent: 2, ink: .dim)
            return
        }

        if let coverageGaps = ChecklistWording.coverageGaps(in: rows) { page.paragraph(coverageGaps, indent: 2) }
        for category in rows.byCategory {
            page.caption(category.key, isFirst: false)
            for row in category.members {
                writeTitle(of: row, to: &page)
                guard row.status != .pass || row.answer != nil else { continue }
                page.paragraph(row.shortNote(naming: Self.maxNames), indent: 2 + Self.statusWidth, ink: .dim)
                for text in row.answer?.note.paragraphs ?? [] {
                    page.paragraph(text, indent: 2 + Self.statusWidth, isUsersText: true)
                }
            }
        }
    }

    private func writeTitle(of row: ChecklistRow, to page: inout TextPage) {
        let status = Stroke(
            row.status.label.padded(to: Self.statusWidth),
            row.status == .fail ? .red : .plain)
        page.paragraph(row.heading, indent: 2, label: status)
    }
}

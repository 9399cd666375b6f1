import Bundles
import Gate
import Redaction
import RuleEngine
import Support

/// A pull-request comment or a job summary: the verdict, then what needs attention, with the rest folded away.
struct MarkdownReporter: OverviewReporter {
    private static let maxItemLength = 400

    let settings: ReportSettings

    var separator: String { "\n" }

    func items(for result: AuditResult) -> [String] {
        let unchanged = result.findings.filter { finding in finding.status == .unchanged }
        let others = result.findings.filter { finding in finding.status != .unchanged }
        let fixed = result.fixed.map { finding in "Fixed: \(finding.key.name)" }
        let untested = result.notRetested.map { finding in "Not retested: \(finding.key.name)" }

        var blocks = heading(of: result)
        blocks += list(result.inspection.errors.map { error in "Error: \(error.description)" })
        blocks += table(of: others)
        blocks += Markdown.folded("\(unchanged.count.counting("finding")) still open", table(of: unchanged))
        blocks += result.findings.filter(\.isManual).flatMap(markdown(ofManual:))
        blocks += list(fixed + untested)
        blocks += Markdown.blocks(of: result.changes.table(limit: rowLimit))
        let accepted = result.acceptedRisks.map { finding in "Waived: \(finding.waiverLine)" }
        let mistaken = result.falsePositives.map { finding in "False positive: \(finding.waiverLine)" }
        blocks += list(accepted + mistaken, isUsersText: true)
        blocks += result.assessment.sections(for: reportDetail).flatMap(markdown)
        blocks += markdown(of: result.checklist)
        blocks += result.coverageNotes(settings).map { note in Markdown.inert(note) }
        if settings.explainsATS, settings.inputCount == 1 { blocks.append(Glossary.ats) }
        return [blocks.joined(separator: "\n\n") + "\n"]
    }

    func overview(_ summary: RunSummary) -> String {
        guard summary.inputCount > 1 else { return "" }
        let fleet = Fleet(summary, settings: settings, audience: .reviewer)
        var blocks = ["## \(Tool.name): \(summary.inputCount.counting("app"))", "**\(summary.line)**"] + engagement
        blocks += Markdown.blocks(of: fleet.table()) + [fleet.legend]
        blocks += fleet.sharedTables.flatMap { title, table in Markdown.folded(title, Markdown.blocks(of: table)) }
        if settings.explainsATS, settings.inputCount > 1 { blocks.append(Glossary.ats) }
        return blocks.joined(separator: "\n\n") + "\n\n"
    }

    private var engagement: [String] {
        list(settings.engagement.facts.map { label, value in "\(label): \(value)" }, isUsersText: true)
    }

    private var reportDetail: ReportDetail { ReportDetail(.reviewer, isVerbose: settings.isVerbose) }
    private var rowLimit: Int { reportDetail.limit(ReportDetail.rowsForReviewer) }

    private func heading(of result: AuditResult) -> [String] {
        var blocks = [
            "## \(Tool.name): \(Markdown.inert(result.inspection.path))",
            "**\(Markdown.inert(result.verdictLine(settings)))**",
        ]
        var context: [String] = []
        if let main = result.inspection.main { context += [main.title, main.identity] }
        if let baseline = result.comparedWith { context.append("compared with \(baseline)") }
        context.removeAll(where: \.isEmpty)
        if !context.isEmpty { blocks.append("App: " + Markdown.inert(context.joined(separator: ", "))) }
        return settings.inputCount == 1 ? blocks + engagement : blocks
    }

    private func table(of findings: [JudgedFinding]) -> [String] {
        let table = Table(["Severity", "Rule", "Finding", "Where", "Fix"], of: findings, limit: rowLimit) { finding in
            let qualifiers = finding.qualifiers.map { words in " (\(words))" } ?? ""
            let evidence = finding.evidence.first.map { evidenceItem in " Evidence: \(evidenceItem.text)" } ?? ""
            let severity = Cell(finding.severity.rawValue + qualifiers)
            if finding.isManual {
                return [
                    severity, Cell(finding.name), Cell(finding.rule.title), Cell(finding.bundle), Cell("See below."),
                ]
            }
            return [
                severity,
                Cell(finding.rule.id),
                Cell((finding.component.map { sdk in "In the SDK \(sdk): " } ?? "") + finding.message + evidence),
                Cell(finding.place.reference),
                Cell(finding.fix.withoutCodeMarks),
            ]
        }
        return Markdown.blocks(of: table)
    }

    private func list(_ items: [String], isUsersText: Bool = false) -> [String] {
        guard !items.isEmpty else { return [] }
        var shown = Array(items.prefix(rowLimit))
        if items.count > shown.count { shown.append("and \(items.count - shown.count) more") }
        let lines = shown.map { item in
            "- " + Markdown.inert(item.truncated(to: Self.maxItemLength), isUsersText: isUsersText)
        }
        return [lines.joined(separator: "\n")]
    }

    /// A manual finding in full, since a table cell cannot hold its paragraphs.
    private func markdown(ofManual finding: JudgedFinding) -> [String] {
        let fix = finding.fix.isEmpty ? [] : ("Fix: " + finding.fix).paragraphs
        let title = Markdown.inert("\(finding.subject ?? ""): \(finding.rule.title)", isUsersText: true)
        return ["**\(title)** (found by the tester)"]
            + (finding.rule.guidance.summary.paragraphs + fix).map { text in Markdown.paragraph(ofUsersText: text) }
    }

    private func markdown(of checklist: [ChecklistRow]) -> [String] {
        let rows = checklist.byCategory.flatMap(\.members)
        let ordered = rows.filter(\.needsAttention) + rows.filter { row in !row.needsAttention }
        let table = Table(["Category", "Test", "Status", "Note"], of: ordered) { row in
            [
                Cell(row.test.category), Cell(row.heading),
                Cell(row.status.rawValue),
                row.answer.map { answer in
                    Cell(usersText: ([row.conclusion] + answer.note.paragraphs).joined(separator: " "))
                }
                    ?? Cell(whole: row.shortNote(naming: ChecklistRow.usualNameCount)),
            ]
        }
        let title = "\(ChecklistWording.title): \(ChecklistWording.tally(of: checklist))"
        let coverageGaps = ChecklistWording.coverageGaps(in: checklist).map { text in [Markdown.inert(text)] } ?? []
        return Markdown.folded(title, coverageGaps + Markdown.blocks(of: table))
    }

    /// A section with a title is collapsed under that title.
    private func markdown(of section: ReportSection) -> [String] {
        let blocks = section.blocks.flatMap { block in
            switch block {
            case .caption(let text), .paragraph(let text): [Markdown.inert(text)]
            case .fact(let label, let text): [Markdown.inert("\(label): \(text)")]
            case .table(let table): Markdown.blocks(of: table)
            case .listing(let lines): list(lines)
            }
        }
        guard let title = section.title else { return blocks }
        return Markdown.folded(title, blocks)
    }
}

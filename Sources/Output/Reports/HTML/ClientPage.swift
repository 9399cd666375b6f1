import Bundles
import Gate
import RuleEngine
import Support

/// The article about one input: the executive summary, then the findings, then the reference sections.
struct ClientPage {
    /// A part of the article, with an entry in the table of contents.
    private struct Chapter {
        let title: String
        let content: [HTML]
    }

    private let result: AuditResult
    private let settings: ReportSettings
    private let anchor: Anchor
    private let groups: [FindingGroup]
    private let checklist: [ChecklistRow]

    init(_ result: AuditResult, settings: ReportSettings) {
        self.result = result
        self.settings = settings
        anchor = Anchor(ofInput: result.inspection.path)
        groups = FindingGroup.groups(ofDistinct: result.findings)
        checklist = result.checklist
    }

    var html: HTML {
        let inspection = result.inspection
        let chapters = chapters.filter { chapter in !chapter.content.isEmpty }
        var parts: [HTML] = [
            .text("p", settings.title + (result.retest == nil ? "" : ": retest"), class: "kicker"),
            .text("h1", inspection.main?.title ?? inspection.path),
            .text("p", inspection.main?.identity ?? "", class: "muted"),
        ]
        if settings.inputCount == 1 { parts.append(.engagement(settings.engagement)) }
        parts += verdict
        parts.append(.element("nav", chapters.map { chapter in .link(chapter.title, to: anchor.child(chapter.title)) }))
        parts += chapters.map { chapter in
            .element("section", [.text("h2", chapter.title)] + chapter.content, anchor: anchor.child(chapter.title))
        }
        return .element("article", parts, anchor: anchor)
    }

    /// A retest is headed by what is still open. The gate passes a build that is no worse, which is not what a client
    /// would take PASS to mean.
    private var verdict: [HTML] {
        guard let retest = result.retest, result.verdict != .incomplete else {
            return [.text("p", result.verdictLine(settings), class: "verdict \(result.verdict.name)")]
        }
        let worst = result.findings.filter { finding in !finding.isUnsure }.map(\.severity).max()
        let wider = retest.wider > 0 ? "A finding is \"wider\" if it now allows more than before. " : ""
        let gate = "A build gate fails only on what is new or wider. Its result is"
        return [
            .text("p", "Retest: \(retest.summary).", class: "verdict \(worst?.rawValue ?? "pass")"),
            .text("p", "\(wider)\(gate) \(result.verdictLine(settings, countsRetest: false))", class: "muted"),
        ]
    }

    private var chapters: [Chapter] {
        let sections = result.assessment.sections(for: ReportDetail(.client, isVerbose: settings.isVerbose))
        let summary = PageSummary(result: result, groups: groups, checklist: checklist, anchor: anchor)
        let index = FindingIndex(result: result, groups: groups, anchor: anchor)
        let scope = PageScope(
            result: result, settings: settings, hasAnswers: checklist.contains { row in row.answer != nil })
        var chapters = [
            Chapter(title: "Not audited", content: HTML.list(result.inspection.errors.map(\.description))),
            Chapter(title: "Summary", content: explanation + summary.html),
            Chapter(title: "Scope", content: scope.html),
            Chapter(title: "Index of findings", content: index.html),
            Chapter(title: ChecklistWording.title, content: ChecklistTable(checklist, of: groups, anchor: anchor).html),
        ]
        chapters += self.chapters(of: sections, at: .beforeFindings)
        chapters += [
            Chapter(title: "Findings", content: cards(areOwn: true)),
            Chapter(title: FindingGroup.titleOfSDKs, content: cards(areOwn: false)),
        ]
        chapters += result.waivedByKind.map { title, findings in
            Chapter(title: title, content: [.element("ul", findings.map { each in .usersText("li", each.waiverLine) })])
        }
        chapters += [
            Chapter(title: "Fixed since the baseline", content: HTML.list(result.fixed.map(describe))),
            Chapter(title: "Not retested", content: notRetested),
            Chapter(title: "Other changes", content: result.changes.isEmpty ? [] : [.table(result.changes.table())]),
        ]
        return chapters + self.chapters(of: sections, at: .afterFindings)
    }

    /// A report on several apps has it on its first page.
    private var explanation: [HTML] {
        let isNeeded = settings.explainsATS && settings.inputCount == 1 && !result.inspection.bundles.isEmpty
        return isNeeded ? [.text("p", Glossary.ats, class: "muted")] : []
    }

    private var notRetested: [HTML] {
        guard !result.notRetested.isEmpty else { return [] }
        let reason = """
            The baseline has these findings, and this audit cannot tell whether they are fixed. It lacks the capture, \
            the readable code, the checks or the tester's result that it would need. Treat them as open.
            """
        return [.text("p", reason)] + HTML.list(result.notRetested.map(describe))
    }

    private func describe(_ finding: StoredFinding) -> String {
        "\(result.title(of: finding)): \(finding.key.name) (\(finding.severity)) in \(finding.bundle)"
    }

    private func cards(areOwn: Bool) -> [HTML] {
        let namesBundles = result.inspection.bundles.count > 1
        return groups.filter { group in (group.component == nil) == areOwn }.map { group in
            FindingCard(group: group, namesBundles: namesBundles, anchor: anchor.child(group)).html
        }
    }

    private func chapters(of sections: [ReportSection], at placement: ReportSection.Placement) -> [Chapter] {
        sections.filter { section in section.placement == placement }.map { section in
            Chapter(title: section.title ?? "Notes", content: section.blocks.map(html))
        }
    }

    private func html(of block: ReportSection.Block) -> HTML {
        switch block {
        case .caption(let text): .text("h4", text)
        case .paragraph(let text): .text("p", text)
        case .fact(let label, let text): .definitions([label: text])
        case .table(let table): .table(table)
        case .listing(let lines): .preformatted(lines)
        }
    }
}

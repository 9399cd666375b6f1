import Gate
import RuleEngine
import Support

/// The checklist by category, with links from each test to the cards of its related findings.
struct ChecklistTable {
    private static let maxNames = 12

    private let rows: [ChecklistRow]
    /// A rule whose findings are all waived has no card.
    private let firstGroupByRule: [String: FindingGroup]
    private let anchor: Anchor

    init(_ rows: [ChecklistRow], of groups: [FindingGroup], anchor: Anchor) {
        self.rows = rows
        firstGroupByRule = groups.keyed(by: \.rule.id)
        self.anchor = anchor
    }

    var html: [HTML] {
        guard !rows.isEmpty else { return [] }
        var parts = [HTML.text("p", ChecklistWording.scope, class: "muted")]
        if let coverageGaps = ChecklistWording.coverageGaps(in: rows) { parts.append(.text("p", coverageGaps)) }
        for category in rows.byCategory {
            parts.append(.element("h3", [.words(category.key)], anchor: anchor.child(category.key)))
            let open = category.members.filter(\.needsAttention)
            let rest = category.members.filter { row in !row.needsAttention }
            if !open.isEmpty { parts.append(table(of: open)) }
            guard !rest.isEmpty else { continue }
            parts.append(.element("details", [.text("summary", ChecklistWording.tally(of: rest)), table(of: rest)]))
        }
        return parts
    }

    /// A bar for each category, with one cell for each test.
    var chart: HTML {
        let bars = rows.byCategory.flatMap { category -> [HTML] in
            let cells = category.members.map { row in HTML.text("i", "", class: "status-\(row.status.rawValue)") }
            return [
                .link(category.key, to: anchor.child(category.key)), .element("div", cells, class: "bar"),
                .text("span", ChecklistWording.tally(of: category.members), class: "muted"),
            ]
        }
        return .element("div", bars, class: "chart")
    }

    private func table(of rows: [ChecklistRow]) -> HTML {
        .table(["Test", "Status", "Result"], rows: rows.map(cells), class: "checklist")
    }

    private func cells(of row: ChecklistRow) -> [HTML] {
        let rules = row.rules.map { rule in
            firstGroupByRule[rule].map { group in HTML.link(group.rule.title, to: anchor.child(group)) } ?? .words(rule)
        }
        let references = rules.isEmpty ? [] : [HTML.element("div", rules, class: "rules")]
        let hints = row.sentencesOnHints(naming: Self.maxNames).map { text in HTML.text("div", text, class: "hint") }
        let testersNote = (row.answer?.note.paragraphs ?? []).map { text in HTML.usersText("p", text) }
        let instructions = HTML.element(
            "details", [.text("summary", "What to check"), .words(row.advice)], class: "todo")
        let result = [.words(row.resultForClient)] + testersNote + references + hints
        return [
            .element(
                "td",
                [.text("b", row.test.id), .text("small", row.profiles), .text("div", row.test.title, class: "muted")]),
            .element("td", [.text("span", row.status.label, class: "badge status-\(row.status.rawValue)")]),
            .element("td", result + (row.status == .review ? [instructions] : [])),
        ]
    }
}

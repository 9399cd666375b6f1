import Gate
import RuleEngine
import Support

/// The checklist, with links from each test to the cards of its related findings.
struct ChecklistTable {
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
        return parts + [.table(["Test", "Status", "Why, or where to look"], rows: rows.map(cells), class: "checklist")]
    }

    private func cells(of row: ChecklistRow) -> [HTML] {
        let rules = row.rules.map { rule in
            firstGroupByRule[rule].map { group in HTML.link(rule, to: anchor.child(group)) } ?? .words(rule)
        }
        let references = rules.isEmpty ? [] : [HTML.element("div", rules, class: "rules")]
        return [
            .element("td", [.text("b", row.test.id), .text("div", row.test.title, class: "muted")]),
            .element("td", [.text("span", row.status.rawValue, class: "badge status-\(row.status.rawValue)")]),
            .element("td", [.words(row.shortNote)] + references),
        ]
    }
}

import CheckedBytes
import Gate
import Redaction
import RuleEngine
import Support

/// Markup that is safe by construction: text gets in only through escaping.
struct HTML {
    private static let entities: [Unicode.Scalar: String] = [
        "&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;", "'": "&#39;",
    ]

    /// A longer path may be broken after a slash, since it could not fit a column.
    private static let maxUnbrokenLiteralLength = 44

    let markup: String

    private init(markup: String) {
        self.markup = markup
    }

    private init(_ tag: String, class name: String?, anchor: Anchor? = nil, content: String) {
        self.init(tag, class: name, anchor: anchor, lines: [HTML(markup: content)])
    }

    private init(_ tag: String, class name: String?, anchor: Anchor?, lines: [HTML]) {
        let classAttribute = name.map { name in " class=\"\(name)\"" } ?? ""
        let idAttribute = anchor.map { anchor in " id=\"\(anchor.id)\"" } ?? ""
        let closingTag = "</\(tag)>"
        var markup = "<\(tag)\(classAttribute)\(idAttribute)>"

        // A large page is copied at each level of its nesting, so each level allocates only once.
        let contentSize = lines.reduce(0) { size, line in size + line.markup.utf8.count + 1 }
        markup.reserveCapacity(markup.utf8.count + contentSize + closingTag.utf8.count)
        for (index, line) in lines.enumerated() {
            if index > 0 { markup += "\n" }
            markup += line.markup
        }
        markup += closingTag
        self.markup = markup
    }

    static func text(_ tag: String, _ text: String, class name: String? = nil) -> HTML {
        HTML(tag, class: name, content: UnbrokenNames.marked(in: escaped(text)))
    }

    static func element(_ tag: String, _ children: [HTML], class name: String? = nil, anchor: Anchor? = nil) -> HTML {
        HTML(tag, class: name, anchor: anchor, lines: children)
    }

    /// Text that the user wrote, which is not masked.
    static func usersText(_ tag: String, _ text: String, class name: String? = nil) -> HTML {
        HTML(tag, class: name, content: withEntities(text.neutralized))
    }

    /// Text beside other children of an element.
    static func words(_ text: String) -> HTML { HTML(markup: UnbrokenNames.marked(in: escaped(text))) }

    /// A rule's own link. No text from an app becomes a link.
    static func link(toReference url: String) -> HTML {
        HTML(markup: "<a href=\"\(withEntities(url))\" rel=\"noreferrer\">\(withEntities(url))</a>")
    }

    static func link(_ text: String, to anchor: Anchor, isUsersText: Bool = false) -> HTML {
        HTML(markup: "<a href=\"#\(anchor.id)\">\(isUsersText ? withEntities(text.neutralized) : escaped(text))</a>")
    }

    /// Renders the backtick spans in a rule's guidance as `<code>` elements.
    static func guidance(_ tag: String, _ text: String) -> HTML {
        let parts = text.masked.components(separatedBy: "`").enumerated().map { index, part in
            index.isMultiple(of: 2) ? escaped(part) : "<code>\(escaped(part))</code>"
        }
        return HTML(tag, class: nil, content: parts.joined())
    }

    static func preformatted(_ lines: [String]) -> HTML {
        let spans = lines.map { line in text("span", line.escaping { scalar in scalar == "\t" ? "  " : nil }) }
        return element("pre", spans)
    }

    /// The client, the tester and the date, as far as the config gives them.
    static func engagement(_ engagement: TesterRecord.Engagement) -> HTML {
        let items = engagement.facts.flatMap { label, value in [text("dt", label), usersText("dd", value)] }
        return items.isEmpty ? words("") : element("dl", items)
    }

    static func table(_ table: Table, class name: String? = nil) -> HTML {
        self.table(table.headings, rows: table.rows.map { row in row.map(cell) }, class: name)
    }

    /// Each item of a row is a `td`.
    static func table(_ headings: [String], rows: [[HTML]], class name: String? = nil) -> HTML {
        let head = element("thead", [element("tr", headings.map { heading in text("th", heading) })])
        return element("table", [head, element("tbody", rows.map { row in element("tr", row) })], class: name)
    }

    static func cell(_ cell: Cell) -> HTML {
        guard cell.isLiteral else { return text("td", cell.text, class: cell.isWeak ? "weak" : nil) }
        guard cell.text.count > maxUnbrokenLiteralLength else { return text("td", cell.text, class: "whole") }
        let parts = cell.text.masked.components(separatedBy: "/")
        let spans = parts.enumerated().map { index, part in
            text("span", index < parts.count - 1 ? part + "/" : part, class: "path").markup
        }
        return HTML("td", class: nil, content: spans.joined())
    }

    /// Empty if there are no items.
    static func list(_ items: [String], class name: String? = nil) -> [HTML] {
        items.isEmpty ? [] : [element("ul", items.map { item in text("li", item) }, class: name)]
    }

    /// A term without a text is left out.
    static func definitions(_ items: KeyValuePairs<String, String?>, areGuidance: Bool = false) -> HTML {
        var children: [HTML] = []
        for case (let term, let definition?) in items where !definition.isEmpty {
            children.append(text("dt", term))
            children.append(areGuidance ? guidance("dd", definition) : text("dd", definition))
        }
        return element("dl", children)
    }

    private static func escaped(_ text: String) -> String { withEntities(text.sanitized) }

    private static func withEntities(_ inert: String) -> String {
        // Most text needs no entity, and looking at its bytes is far cheaper than a look-up for each scalar.
        guard inert.utf8.contains(where: { byte in byte.isAny(of: "&<>\"'") }) else { return inert }
        return inert.escaping { scalar in entities[scalar] }
    }
}

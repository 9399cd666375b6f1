import Support

/// A table that text, Markdown and HTML each draw in their own way.
package struct Table: Hashable, Sendable {
    package let headings: [String]
    package let rows: [[Cell]]
    /// How many rows were left out.
    package let omitted: Int

    /// Makes a row of each item, up to the limit.
    package init<Item>(_ headings: [String], of items: [Item], limit: Int = .max, row: (Item) -> [Cell]) {
        self.headings = headings
        rows = items.prefix(limit).map(row)
        omitted = items.count - rows.count
    }
}

/// One cell of a `Table`.
package struct Cell: Hashable, Sendable {
    private static let maxTextLength = 400

    package let text: String
    /// Less safe than the default, so that a report marks it.
    package let isWeak: Bool
    /// A path, a host or a pin, which a reader will copy, so a report keeps it in one piece.
    package private(set) var isLiteral = false

    package init(_ text: String, isWeak: Bool = false) {
        self.text = text.truncated(to: Self.maxTextLength)
        self.isWeak = isWeak
    }

    /// For a text that is bounded already.
    package init(whole text: String) {
        self.text = text
        isWeak = false
    }

    package init(literal text: String) {
        self.init(text)
        isLiteral = true
    }
}

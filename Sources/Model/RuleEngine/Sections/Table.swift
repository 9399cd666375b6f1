import Redaction
import Support

/// A table that text, Markdown and HTML each draw in their own way.
package struct Table: Hashable, Sendable {
    package let headings: [String]
    package let rows: [[Cell]]
    /// How many rows were left out.
    package let omitted: Int

    /// Makes one row for each item, up to the limit.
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
    /// Whether the value is less safe than the default, in which case reports highlight it.
    package let isWeak: Bool
    /// Whether the text is a path, a host or a pin, which readers copy and so reports do not wrap.
    package private(set) var isLiteral = false
    /// Whether the user wrote the text, so that it needs no masking.
    package private(set) var isUsersText = false

    package init(_ text: String, isWeak: Bool = false) {
        self.text = text.truncated(to: Self.maxTextLength)
        self.isWeak = isWeak
    }

    /// Does not truncate. Use for text whose length is already bounded.
    package init(whole text: String) {
        self.text = text
        isWeak = false
    }

    package init(usersText text: String) {
        self.init(whole: text)
        isUsersText = true
    }

    package init(literal text: String) {
        self.init(text)
        isLiteral = true
    }
}

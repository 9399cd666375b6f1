/// A term and what it means, as `--help` and the man page list them.
package struct HelpEntry: Sendable {
    package let term: String
    package let description: String

    package init(_ term: String, _ description: String) {
        self.term = term
        self.description = description
    }
}

/// Lays out `--help`: sections of terms, each with its description beside or below it.
package enum HelpPage {
    /// A list under a heading.
    package struct Section {
        let title: String
        let entries: [HelpEntry]

        package init(title: String, entries: [HelpEntry]) {
            self.title = title
            self.entries = entries
        }
    }

    private static let gap = 2

    package static func text(introduction: [String], sections: [Section], style: TextStyle) -> String {
        var page = TextPage(style)
        for paragraph in introduction { page.paragraph(paragraph) }
        // A longer term goes on its own line.
        let maxLengthInColumn = style.width * 2 / 5
        for section in sections where !section.entries.isEmpty {
            page.blank()
            page.line(section.title, .bold)
            let lengths = section.entries.map(\.term.count).filter { length in length <= maxLengthInColumn }
            let column = (lengths.max() ?? gap) + gap
            for entry in section.entries {
                let fits = entry.term.count + gap <= column
                if !fits { page.line("  " + entry.term) }
                let label = fits ? entry.term : ""
                page.paragraph(entry.description, indent: 2, label: Stroke(label.padded(to: column)))
            }
        }
        return page.text
    }
}

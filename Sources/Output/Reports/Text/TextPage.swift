import Bundles
import Redaction
import RuleEngine
import Support

/// Lays out plain text. Every line passes through here, which masks an app's text, and neutralizes control characters
/// and CI workflow commands in it.
package struct TextPage {
    private static let narrowestParagraph = 20

    package private(set) var text = ""
    private let style: TextStyle

    package init(_ style: TextStyle) {
        self.style = style
    }

    /// One empty line, unless the page starts here or has one already.
    package mutating func blank() {
        if !text.isEmpty, !text.hasSuffix("\n\n") { text += "\n" }
    }

    package mutating func heading(_ title: String) {
        blank()
        paragraph(title, ink: .bold)
    }

    /// Writes one line without wrapping it.
    package mutating func line(_ content: String, _ ink: Ink = .plain) {
        let stroke = Stroke(content.masked.neutralizedLine, ink)
        text += (style.hasColor ? stroke.painted : stroke.text) + "\n"
    }

    /// Names what follows, within a section.
    mutating func caption(_ text: String, isFirst: Bool) {
        if !isFirst { blank() }
        paragraph(text, indent: 2, ink: .bold)
    }

    /// Wrapped to the width. A label hangs to the left of the first line. `path`, if the content starts with it, is not
    /// broken at its spaces. `isUsersText` leaves the content unmasked.
    package mutating func paragraph(
        _ content: String, indent: Int = 0, label: Stroke = Stroke(""), ink: Ink = .plain,
        keepingWhole path: String? = nil, isUsersText: Bool = false
    ) {
        let room = max(Self.narrowestParagraph, style.width - indent - label.text.count)
        let shown = isUsersText ? content.neutralized : content.sanitized
        for (index, part) in shown.wrapped(to: room, keepingPrefix: path?.sanitized).enumerated() {
            let margin = index == 0 ? Stroke(label.text.masked, label.ink) : Stroke(spaces: label.text.count)
            line(of: [Stroke(spaces: indent), margin, Stroke(part, ink)])
        }
    }

    /// Writes an evidence item and its location. If both do not fit on one line, the location gets its own line.
    mutating func evidenceItem(_ content: String, at place: String?) {
        guard let place else { return line("    " + content) }
        let both = "    \(content)  (\(place))"
        guard both.count > style.width else { return line(both) }
        paragraph(content, indent: 4)
        line("      (\(place))")
    }

    /// Writes the location, followed by the plist lines at that location.
    package mutating func excerpt(of location: Location) {
        line("    " + location.reference, .dim)
        let lines = Excerpt(of: location.key).lines
        let digits = lines.compactMap(\.number).map { number in String(number).count }.max() ?? 0
        for row in lines {
            var gutter = row.isOffending ? "    > " : "      "
            if let number = row.number.map(String.init) {
                gutter += Stroke(spaces: digits - number.count).text + number + " "
            }
            line(of: [Stroke(gutter + "| ", .dim), Stroke(row.text, row.isOffending ? .weak : .plain)])
        }
    }

    mutating func listing(_ lines: [String]) {
        for content in lines { line("  " + content) }
    }

    /// The example of a rule's fix, which is not wrapped.
    mutating func code(_ example: String?, indent: Int) {
        for row in example?.components(separatedBy: "\n") ?? [] { line(Stroke(spaces: indent).text + row, .dim) }
    }

    mutating func table(_ table: Table, indent: Int = 2) {
        for strokes in TextTable(table, width: style.width - indent).lines {
            line(of: [Stroke(spaces: indent)] + strokes)
        }
        if table.omitted > 0 { paragraph("and \(table.omitted) more; --verbose lists all", indent: indent, ink: .dim) }
    }

    private mutating func line(of strokes: [Stroke]) {
        // Join before neutralizing, so that two strokes cannot combine into a CI workflow command.
        let whole = strokes.map(\.text).joined()
        let inert = whole.neutralizedLine
        let isPainted = style.hasColor && inert == whole
        text += (isPainted ? strokes.map(\.painted).joined() : inert) + "\n"
    }
}

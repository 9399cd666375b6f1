/// A line of a Markdown file, without trailing white space.
package struct Line: Sendable {
    private static let headingMark = "## "

    package let number: Int
    package let text: String

    package static func all(in text: String) -> [Line] {
        let lines = text.split(omittingEmptySubsequences: false) { character in
            character == "\n" || character == "\r\n" || character == "\r"
        }
        return lines.enumerated().map { index, line in
            let trailing = line.reversed().prefix(while: \.isWhitespace).count
            return Line(number: index + 1, text: String(line.dropLast(trailing)))
        }
    }

    package static func joined(_ lines: ArraySlice<Line>) -> String {
        lines.map(\.text).joined(separator: "\n")
    }

    /// The title, if the line is a second-level heading.
    package var heading: String? {
        text.hasPrefix(Self.headingMark) ? String(text.dropFirst(Self.headingMark.count)) : nil
    }
}

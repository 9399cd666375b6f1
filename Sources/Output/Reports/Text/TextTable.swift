import Redaction
import RuleEngine
import Support

/// A table in columns of text. The columns are narrowed, widest first, until it fits, and their cells then wrap.
/// No word or path is ever broken: one that is too long runs past its column, and the row goes on beneath it.
struct TextTable {
    /// A cell's text, which may be wrapped at spaces unless it is literal.
    private struct Content {
        let stroke: Stroke
        let isLiteral: Bool

        var maxPieceLength: Int {
            isLiteral ? stroke.text.count : stroke.text.components(separatedBy: " ").map(\.count).max() ?? 0
        }

        func lines(width: Int) -> [String] { isLiteral ? [stroke.text] : stroke.text.wrapped(to: width) }
    }

    private static let gap = 2
    /// A column stays wide enough for its words, if they are no longer than this.
    private static let maxWordLength = 36

    /// The headings, and then the rows.
    private let rows: [[Content]]
    private var widths: [Int]

    init(_ table: Table, width: Int) {
        let headings = table.headings.map { heading in
            Content(stroke: Stroke(heading.sanitized, .dim), isLiteral: false)
        }
        let body = table.rows.map { row in
            row.map { cell in
                Content(stroke: Stroke(cell.text.sanitized, cell.isWeak ? .weak : .plain), isLiteral: cell.isLiteral)
            }
        }
        let rows = [headings] + body
        let columns = headings.indices.map { column in rows.map { row in row[column] } }
        self.rows = rows
        widths = columns.map { cells in cells.map(\.stroke.text.count).max() ?? 0 }

        let floors = columns.map { cells in min(cells.map(\.maxPieceLength).max() ?? 0, Self.maxWordLength) }
        narrow(to: width - Self.gap * (columns.count - 1), floors: floors)
    }

    var lines: [[Stroke]] { rows.flatMap(lines) }

    private mutating func narrow(to room: Int, floors: [Int]) {
        while widths.reduce(0, +) > room {
            let narrowable = widths.indices.filter { column in widths[column] > floors[column] }
            guard let widest = narrowable.max(by: { column in widths[column] }) else { return }
            widths[widest] -= 1
        }
    }

    private func lines(of row: [Content]) -> [[Stroke]] {
        let cells = zip(row, widths).map { cell, width in cell.lines(width: width) }
        let height = cells.map(\.count).max() ?? 0
        return (0..<height).flatMap { depth in
            let texts = cells.map { cell in depth < cell.count ? cell[depth] : "" }
            return place(zip(texts, row).map { text, cell in Stroke(text, cell.stroke.ink) })
        }
    }

    /// Puts each text at the start of its column. A line has no spaces after its last text.
    private func place(_ strokes: [Stroke]) -> [[Stroke]] {
        var lines: [[Stroke]] = []
        var line: [Stroke] = []
        var used = 0
        var start = 0
        for (stroke, width) in zip(strokes, widths) {
            defer { start += width + Self.gap }
            guard !stroke.text.isEmpty else { continue }
            if used > 0, used + Self.gap > start {
                lines.append(line)
                line = []
                used = 0
            }
            line += [Stroke(spaces: start - used), stroke]
            used = start + stroke.text.count
        }
        return lines + [line]
    }
}

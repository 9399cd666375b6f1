import CheckedBytes

/// The lines of a text that are not blank, each without the white space around it.
struct Lines: Sequence, IteratorProtocol {
    private var rest: Bytes

    init(_ text: Bytes) {
        rest = text
    }

    mutating func next() -> Bytes? {
        guard let start = rest.firstIndex(where: { byte in !byte.isSpace }) else { return nil }
        let lineEnd = rest.firstIndex(of: "\n", from: start) ?? rest.count
        let line = rest.slice(from: start, to: lineEnd)
        rest = rest.slice(from: lineEnd)
        return line.slice(to: (line.lastIndex { byte in !byte.isSpace } ?? 0) + 1)
    }
}

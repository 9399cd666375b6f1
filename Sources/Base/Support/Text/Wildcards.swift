extension String {
    /// Whether the whole string matches a pattern in which `*` stands for any text.
    package func matches(wildcards pattern: String) -> Bool {
        let pieces = pattern.utf8.split(separator: UInt8(ascii: "*"), omittingEmptySubsequences: false).map(Array.init)
        var rest = Array(utf8)[...]
        guard let first = pieces.first, let last = pieces.last, pieces.count > 1 else { return self == pattern }
        guard rest.starts(with: first) else { return false }
        rest = rest.dropFirst(first.count)
        for piece in pieces.dropFirst().dropLast() where !piece.isEmpty {
            guard let start = rest.indices.first(where: { index in rest[index...].starts(with: piece) }) else {
                return false
            }
            rest = rest[(start + piece.count)...]
        }
        return rest.suffix(last.count).elementsEqual(last)
    }
}

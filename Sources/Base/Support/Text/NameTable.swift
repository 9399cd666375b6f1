import CheckedBytes

/// Looks up names, such as symbols or selectors, among patterns. A pattern that ends in `*` is a prefix.
///
/// Nearly all names match nothing, so a name is first looked up by its first three bytes alone.
package struct NameTable<Row: Sendable>: Sendable {
    private struct Pattern {
        let text: Bytes
        let isPrefix: Bool
        let row: Row

        func matches(_ name: Bytes) -> Bool {
            guard name.count == text.count || (isPrefix && name.count > text.count) else { return false }
            return name.byte(at: text.count - 1) == text.byte(at: text.count - 1) && name.starts(with: text)
        }
    }

    private static var keyLength: Int { 3 }
    private static var bucketCount: Int { 1024 }

    private var buckets = [[Pattern]](repeating: [], count: bucketCount)
    /// Prefixes that are too short to have a bucket.
    private var shortPrefixes: [Pattern] = []
    package private(set) var isEmpty = true

    package init() {}

    /// A mangled Swift name also matches its spelling in Swift 4.2, which starts with `$S` instead of `$s`.
    package mutating func add(_ pattern: String, row: Row) {
        if pattern.hasPrefix("$s") { add("$S" + pattern.dropFirst(2), row: row) }
        let isPrefix = pattern.hasSuffix("*")
        let entry = Pattern(text: Bytes(pattern.utf8.dropLast(isPrefix ? 1 : 0)), isPrefix: isPrefix, row: row)
        if isPrefix, entry.text.count < Self.keyLength {
            shortPrefixes.append(entry)
        } else {
            buckets[Self.bucket(of: entry.text)].append(entry)
        }
        isEmpty = false
    }

    /// The rows of all patterns that match, with whole names before prefixes.
    package func rows(matching name: Bytes) -> [Row] {
        let bucket = Self.bucket(of: name)
        guard !buckets[bucket].isEmpty || !shortPrefixes.isEmpty else { return [] }
        var rows: [Row] = []
        for index in buckets[bucket].indices where buckets[bucket][index].matches(name) {
            rows.insert(buckets[bucket][index].row, at: buckets[bucket][index].isPrefix ? rows.count : 0)
        }
        for pattern in shortPrefixes where name.starts(with: pattern.text) { rows.append(pattern.row) }
        return rows
    }

    private static func bucket(of name: Bytes) -> Int {
        let hash = Int(name.byte(at: 0)) &* 961 &+ Int(name.byte(at: 1)) &* 31 &+ Int(name.byte(at: 2))
        return hash & (bucketCount - 1)
    }
}

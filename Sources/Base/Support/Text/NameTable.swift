import CheckedBytes

/// Looks up names, such as symbols or selectors, among patterns. A pattern that ends in `*` is a prefix.
@usableFromInline package struct NameTable<Row: Sendable>: Sendable {
    @usableFromInline package private(set) var patterns = NamePatterns()
    @usableFromInline var allRows: [Row] = []

    package init() {}

    @inlinable package var isEmpty: Bool { allRows.isEmpty }

    /// A mangled Swift name also matches its spelling in Swift 4.2, which starts with `$S` instead of `$s`.
    package mutating func add(_ pattern: String, row: Row) {
        if pattern.hasPrefix("$s") { patterns.add("$S" + pattern.dropFirst(2), index: allRows.count) }
        patterns.add(pattern, index: allRows.count)
        allRows.append(row)
    }

    /// The rows of all patterns that match, with whole names before prefixes. It runs for each symbol of an executable.
    @inlinable package func rows(matching name: Bytes) -> [Row] {
        let indexes = patterns.indexes(matching: name)
        return indexes.isEmpty ? [] : indexes.map { index in allRows[index] }
    }
}

/// The part of a `NameTable` that needs no generic code. Nearly all names match nothing, so a name is first looked up by
/// its first three bytes alone.
@usableFromInline package struct NamePatterns: Sendable {
    private struct Pattern {
        let text: Bytes
        let isPrefix: Bool
        let index: Int

        func matches(_ name: Bytes) -> Bool {
            guard name.count == text.count || (isPrefix && name.count > text.count) else { return false }
            return endsAlike(nameAt: 0, in: name) && name.starts(with: text)
        }

        func endsAlike(nameAt start: Int, in table: Bytes) -> Bool {
            table.byte(at: start + text.count - 1) == text.byte(at: text.count - 1)
        }
    }

    private static let keyLength = 3
    private static let bucketCount = 1024

    /// Indexes into `buckets`, whose first element stays empty. This keeps a table cheap to make, copy and free.
    private var bucketByHash = [UInt16](repeating: 0, count: bucketCount)
    private var buckets: [[Pattern]] = [[]]
    /// Prefixes that are too short to have a bucket.
    private var shortPrefixes: [Pattern] = []

    mutating func add(_ pattern: String, index: Int) {
        let isPrefix = pattern.hasSuffix("*")
        let entry = Pattern(text: Bytes(pattern.utf8.dropLast(isPrefix ? 1 : 0)), isPrefix: isPrefix, index: index)
        if isPrefix, entry.text.count < Self.keyLength {
            shortPrefixes.append(entry)
        } else {
            let hash = Self.hash(of: entry.text)
            if bucketByHash[hash] == 0 {
                bucketByHash[hash] = UInt16(buckets.count)
                buckets.append([])
            }
            buckets[Int(bucketByHash[hash])].append(entry)
        }
    }

    @usableFromInline func indexes(matching name: Bytes) -> [Int] {
        let bucket = Int(bucketByHash[Self.hash(of: name)])
        guard bucket != 0 || !shortPrefixes.isEmpty else { return [] }
        var found: [Int] = []
        for position in buckets[bucket].indices where buckets[bucket][position].matches(name) {
            found.insert(buckets[bucket][position].index, at: buckets[bucket][position].isPrefix ? found.count : 0)
        }
        for pattern in shortPrefixes where name.starts(with: pattern.text) { found.append(pattern.index) }
        return found
    }

    /// A quick test of a C string inside a string table, which needs neither its length nor a slice.
    package func mayMatch(nameAt start: Int, in table: Bytes) -> Bool {
        let bucket = Int(bucketByHash[Self.hash(of: table, at: start)])
        return !shortPrefixes.isEmpty
            || buckets[bucket].indices.contains { position in
                buckets[bucket][position].endsAlike(nameAt: start, in: table)
            }
    }

    private static func hash(of text: Bytes, at start: Int = 0) -> Int {
        let second = Int(text.byte(at: start + 1))
        let hash = Int(text.byte(at: start)) &* 961 &+ second &* 31 &+ (second == 0 ? 0 : Int(text.byte(at: start + 2)))
        return hash & (bucketCount - 1)
    }
}

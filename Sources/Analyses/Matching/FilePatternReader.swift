import Bundles
import CheckedBytes
import RuleEngine
import Support

/// What the patterns found in one file, by pattern.
struct FileMatches: Sendable {
    var evidence: [ObjectIdentifier: String] = [:]
    /// Whether the file is too large to tell.
    var isUnread = false
}

/// Applies the `file` clauses that look at a file's content.
struct FilePatternReader: FileReader {
    private static let maxSize = 16 * Int.mebibyte

    let patterns: [FilePattern]

    func needsContent(of file: inout BundleFile) -> Bool {
        guard patterns.contains(where: { pattern in pattern.matches(path: file.path) }) else { return false }
        if file.size > Self.maxSize { file.facts[FileMatches.self] = FileMatches(isUnread: true) }
        return file.size <= Self.maxSize
    }

    func read(_ content: OpenFile, of file: inout BundleFile) throws(InputError) {
        guard content.machO == nil, content.bytes.size <= Self.maxSize else { return }
        let bytes = try content.bytes.bytes(at: 0, count: content.bytes.size)
        var matches = FileMatches()
        for pattern in patterns where pattern.matches(path: file.path) {
            matches.evidence[ObjectIdentifier(pattern)] = try pattern.evidence(in: bytes)
        }
        if !matches.evidence.isEmpty { file.facts[FileMatches.self] = matches }
    }
}

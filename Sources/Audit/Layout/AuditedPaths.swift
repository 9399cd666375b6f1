import CheckedBytes
import Support
import Unpacker

/// Answers whether a path of a container names something that the audit reads.
struct AuditedPaths {
    private let membersByPath: [Bytes: Int]
    private let bundles: Set<Bytes>
    /// The outermost bundles and the asset packs, with their trailing slashes. Sorted.
    private let roots: [Bytes]
    /// The audited files, and every listed folder with its trailing slash. Sorted.
    private let contents: [Bytes]

    init(in container: any Container, layout: BundleLayout) {
        let members = layout.folders.flatMap(\.members) + layout.assetPacks.flatMap(\.members) + layout.archives
        let listing = container.listing
        let outermost = layout.folders.filter { folder in folder.parent == nil }

        membersByPath = members.keyed(by: listing.path)
        bundles = Set(layout.folders.map(\.pathBytes))
        roots = (outermost.map(\.prefix) + layout.assetPacks.map(\.prefix)).sorted()
        contents = (Array(membersByPath.keys) + container.listedFolders.map(Self.withSlash)).sorted()
    }

    func file(at path: Bytes) -> Int? { membersByPath[path] }

    func isBundle(_ path: Bytes) -> Bool { bundles.contains(path) }

    func isFolder(_ path: Bytes) -> Bool {
        let prefix = Self.withSlash(path)
        // No root lies inside another, so only the last one that does not sort after the folder can hold it.
        let root = roots.prefix(Self.count(in: roots) { root in root <= prefix }).last
        guard let root, prefix.starts(with: root) else { return false }
        let firstInside = contents.dropFirst(Self.count(in: contents) { path in path < prefix }).first
        return firstInside?.starts(with: prefix) == true
    }

    private static func withSlash(_ path: Bytes) -> Bytes {
        path.isEmpty || path.ends(with: "/") ? path : Bytes(Array(path) + "/".utf8)
    }

    /// A binary search for how many paths at the start of a sorted list pass the test.
    private static func count(in sorted: [Bytes], where isBefore: (Bytes) -> Bool) -> Int {
        var unknown = sorted.indices
        while !unknown.isEmpty {
            let middle = unknown.lowerBound + unknown.count / 2
            unknown = isBefore(sorted[middle]) ? middle + 1..<unknown.upperBound : unknown.lowerBound..<middle
        }
        return unknown.lowerBound
    }
}

import Support

/// The releases of one app in a baseline, indexed by path suffix.
struct ReleaseIndex: Sendable {
    /// Releases that match some path equally well.
    private struct Tie: Sendable {
        /// Indices into `releases`.
        private(set) var members: [Int] = []
        /// Whether the members differ in a way that matters to the gate.
        private(set) var isMixed = false

        mutating func add(_ release: Int, digests: [String]) {
            members.append(release)
            if digests[release] != digests[members[0]] { isMixed = true }
        }
    }

    /// A node in the suffix trie: the last few components of a path.
    private struct Ending: Sendable {
        /// The releases whose paths end with this suffix.
        var all = Tie()
        /// The releases whose entire path, after the folder that all releases share, is this suffix.
        var whole = Tie()
        /// Maps each path component that precedes this suffix to the index of the longer suffix in `endings`.
        var longer: [String: Int] = [:]
    }

    private let releases: [Release]
    /// The first element is the root: the empty suffix, which every path has.
    private var endings = [Ending()]

    /// `releases` must not be empty.
    init(_ releases: [Release]) {
        self.releases = releases
        let paths = releases.map { release in Self.names(in: release.path) }
        let folderDepth = Self.depthOfSharedFolder(of: paths)
        // A single release is never compared with another, so skip computing its digest.
        let digests = releases.count == 1 ? [""] : releases.map(\.digest)

        for (release, names) in paths.enumerated() {
            var ending = 0
            endings[ending].all.add(release, digests: digests)
            for name in names.dropFirst(folderDepth).reversed() {
                ending = extend(ending, by: name)
                endings[ending].all.add(release, digests: digests)
            }
            endings[ending].whole.add(release, digests: digests)
        }
    }

    /// The release whose path shares the most trailing components with `path`. So that a folder can be compared with
    /// its earlier copy, `new/Shop.ipa` matches `old/Shop.ipa` better than `old/beta/Shop.ipa`.
    func match(for path: String) -> Baseline.Match {
        var ending = endings[0]
        for name in Self.names(in: path).reversed() {
            guard let longer = ending.longer[name] else { break }
            ending = endings[longer]
        }
        let best = ending.whole.members.isEmpty ? ending.all : ending.whole
        guard best.isMixed else { return .release(releases[best.members[0]]) }
        return .several(names: best.members.lazy.map { release in releases[release].path }.listed())
    }

    private mutating func extend(_ ending: Int, by name: String) -> Int {
        if let longer = endings[ending].longer[name] { return longer }
        let longer = endings.count
        endings.append(Ending())
        endings[ending].longer[name] = longer
        return longer
    }

    private static func names(in path: String) -> [String] {
        path.components(separatedBy: "/").filter { name in !name.isEmpty && name != "." }
    }

    private static func depthOfSharedFolder(of paths: [[String]]) -> Int {
        var shared = paths[0].dropLast()
        for names in paths {
            let common = zip(shared, names.dropLast()).prefix { left, right in left == right }
            shared = shared.prefix(common.count)
        }
        return shared.count
    }
}

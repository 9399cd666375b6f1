import CheckedBytes
import Unpacker

/// Gives each member of a container to the innermost folder above it that is named like a bundle.
struct MemberSorter {
    /// The innermost such folder along a path, so far.
    private struct Owner {
        var prefix = Bytes.empty
        /// Nil outside every bundle.
        var index: Int?
        var depth = 0
    }

    /// No system runs a bundle that is nested deeper than this, so such a bundle counts as a resource.
    private static let maxBundleDepth = 16
    private static let macContents: StaticString = "contents/"

    private(set) var folders: [BundleFolder] = []
    /// The members that are outside every bundle folder, or are named as Finder files and dSYMs are.
    private(set) var strays: [Int] = []
    private(set) var strayLinks: [Int] = []
    /// The prefixes of folders that count as bundles whatever they are named.
    private let unnamed: Set<Bytes>
    private var indexByPrefix: [Bytes: Int] = [:]
    /// Consecutive members are nearly always in the same bundle, so each search starts from the previous owner.
    private var lastOwner = Owner()
    /// Where the search starts anew.
    private var rootOwner = Owner()

    init(_ listing: Listing, unnamed: Set<Bytes>) {
        self.unnamed = unnamed
        if unnamed.contains(.empty) {
            enter(.empty)
            rootOwner = lastOwner
        }
        for member in listing.members.indices { sort(member, of: listing) }
    }

    private mutating func sort(_ member: Int, of listing: Listing) {
        let path = listing.path(member)
        let nameStart = path.nameStart
        let isResourceFork = path.matches("._", at: nameStart)
        guard !isResourceFork else { return strays.append(member) }

        if !path.starts(with: lastOwner.prefix) { lastOwner = rootOwner }
        if mayChangeOwner(path, nameStart: nameStart), !descend(along: path) {
            lastOwner = rootOwner
            return strays.append(member)
        }
        let isRegular = listing.members[member].isRegular
        guard let index = lastOwner.index else {
            return isRegular ? strays.append(member) : strayLinks.append(member)
        }

        let innerStart = lastOwner.prefix.count
        let isPlist =
            Self.isAtRoot(path, innerStart: innerStart, nameStart: nameStart) && BundleNames.isPlist(path.lastPart)
        if isPlist { folders[index].plists.append(member) }
        if isRegular {
            folders[index].members.append(member)
        } else if !isPlist {
            folders[index].links.append(member)
        }
    }

    /// Whether the file is directly in the bundle or in `Contents/`. Lengths are compared first, since they decide
    /// nearly every path without the retain that a slice costs.
    private static func isAtRoot(_ path: Bytes, innerStart: Int, nameStart: Int) -> Bool {
        guard nameStart - innerStart == macContents.utf8CodeUnitCount else { return nameStart == innerStart }
        return path.slice(from: innerStart, to: nameStart).equalsIgnoringCase(macContents)
    }

    /// Inside a bundle, only `__MACOSX` or a folder with a dot in its name can change the owner, and most paths have
    /// neither.
    private func mayChangeOwner(_ path: Bytes, nameStart: Int) -> Bool {
        guard lastOwner.index != nil else { return true }
        return (lastOwner.prefix.count..<nameStart).contains { offset in path[offset] == "." || path[offset] == "_" }
    }

    /// Moves `lastOwner` down the folders of a path. Returns false for a path that is not part of the app.
    private mutating func descend(along path: Bytes) -> Bool {
        var start = lastOwner.prefix.count
        var isDebugInfo = false
        while let slash = path.firstIndex(of: "/", from: start) {
            let name = path.slice(from: start, to: slash)
            start = slash + 1
            let isOutsideBundles = lastOwner.index == nil
            if name.equals("__MACOSX") { return false }
            if isOutsideBundles, start <= BundleNames.maxPathLength, unnamed.contains(path.slice(to: start)) {
                enter(path.slice(to: start))
                continue
            }
            // A user's own folder above the Payload may happen to have such a name.
            if isOutsideBundles, BundleNames.isSupportFolder(name), path.firstIndex(of: "Payload/", from: start) == nil
            {
                return false
            }
            guard name.contains(".") else { continue }
            if name.endsIgnoringCase(with: ".dsym") {
                if isOutsideBundles { return false }
                isDebugInfo = true
            } else if lastOwner.depth < Self.maxBundleDepth, BundleNames.isBundle(name) {
                enter(path.slice(to: start))
                isDebugInfo = false
            }
        }
        return !isDebugInfo
    }

    private mutating func enter(_ prefix: Bytes) {
        if indexByPrefix[prefix] == nil {
            indexByPrefix[prefix] = folders.count
            folders.append(BundleFolder(prefix: prefix, parent: lastOwner.index))
        }
        lastOwner = Owner(prefix: prefix, index: indexByPrefix[prefix], depth: lastOwner.depth + 1)
    }
}

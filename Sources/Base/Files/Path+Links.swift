import CheckedBytes
import Libc

extension Path {
    /// The same limit as Linux has.
    private static let maxLinksFollowed = 40

    /// The target of a symbolic link, unresolved. Nil if the path is not a link.
    package var linkTarget: Bytes? {
        var target = [CChar](repeating: 0, count: Int(PATH_MAX))
        let count = withCString { name in readlink(name, &target, Int(PATH_MAX)) }
        guard count >= 0 else { return nil }
        return Bytes(target.prefix(count).map(UInt8.init(truncatingIfNeeded:)))
    }

    /// This path, followed by each link target in turn. The last path is not a link, and may not exist.
    package func linkChain() throws(SystemError) -> [Path] {
        var chain = [self]
        while let link = chain.last, let target = link.linkTarget {
            guard chain.count <= Self.maxLinksFollowed else { throw SystemError(code: ELOOP) }
            chain.append(target.starts(with: "/") ? Path(target) : link.folder.appending(target))
        }
        return chain
    }

    /// The absolute path of a file that need not exist. If its folder does not exist either, the path as it is.
    package var inResolvedFolder: Path {
        folder.resolved?.appending(lastComponent) ?? self
    }

    /// Whether this absolute path is one of `places` or lies inside one, whatever links lead there.
    package func isWithin(_ places: [Path]) -> Bool {
        let folderEnds = bytes.indices.filter { index in bytes[index] == "/" }
        let enclosing = folderEnds.map { end in Path(bytes.slice(to: end)) } + [self]
        let identities = Set(enclosing.compactMap { path in FileStatus(path)?.identity })
        return places.contains { place in
            guard let status = FileStatus(place) else { return false }
            return identities.contains(status.identity)
        }
    }
}

import CheckedBytes
import Files
import Support

/// An unzipped bundle or archive. Paths start with the folder's own name, as they would in a zip of it.
package struct Folder: Container {
    /// The maximum that one file adds to `storedSize`, since a sparse file can claim any size.
    private static let maxCountedSize = 4 * Int.gibibyte

    package let listing: Listing
    package let storedSize: Int
    package let root: Bytes
    package let listedFolders: [Bytes]
    /// The folder that the members' paths are relative to.
    private let parent: Path

    /// `companion` names a sibling folder whose files are members too.
    package init(path: Path, companion: Bytes? = nil) throws(InputError) {
        guard let resolved = path.resolved, let lastSlash = resolved.bytes.lastIndex(of: "/") else {
            throw InputError("cannot open it: \(SystemError.last)")
        }
        parent = Path(resolved.bytes.slice(to: lastSlash + 1))
        root = resolved.appending(.empty).bytes.slice(from: lastSlash + 1)

        var emptyFolders: [Bytes] = []
        let tops = [companion.map(parent.appending), resolved].compactMap(\.self)
        listing = try Self.list(tops, in: parent, notingEmpty: &emptyFolders)
        listedFolders = emptyFolders
        storedSize = listing.members.reduce(0) { total, member in total + min(member.size, Self.maxCountedSize) }
    }

    package func open(_ member: Int) throws(InputError) -> any ByteStream {
        try content(of: member).stream()
    }

    package func reader(for member: Int) throws(InputError) -> ByteReader {
        ByteReader(try content(of: member))
    }

    package func head(of member: Int, count: Int) throws(InputError) -> Bytes {
        let content = try content(of: member)
        return try content.source.bytes(at: 0, count: min(count, content.size))
    }

    /// A file on disk has no CRC to check.
    package func checkingReader(for member: Int) throws(InputError) -> ByteReader {
        try reader(for: member)
    }

    /// Reading a file whole would be no faster than reading its parts.
    package func workspaceSize(for member: Int) -> Int? { nil }

    package func unpackWhole(_ member: Int, in workspace: MutableBytes) -> Bytes? { nil }

    /// A file on disk has only one name.
    package func verifyIdentity(of member: Int) {}

    package func sourceInPlace(of member: Int) throws(InputError) -> Source? {
        let content = try content(of: member)
        return content.source.part(content.range)
    }

    /// An absolute target inside `parent` is returned as a relative path.
    package func linkTarget(of member: Int) -> Bytes? {
        let link = listing.path(member)
        guard let target = parent.appending(link).linkTarget else { return nil }
        guard target.starts(with: parent.bytes) else { return target }
        let wayUp = String(repeating: "../", count: link.count { byte in byte == "/" })
        return Bytes(Array(wayUp.utf8) + target.slice(from: parent.bytes.count))
    }

    private func content(of member: Int) throws(InputError) -> SourceRange {
        guard listing.members[member].isRegular else {
            throw InputError("it is a symbolic link or a special file, which is not followed")
        }
        let file = try File(path: parent.appending(listing.path(member)), followingLinks: false)
        // Use the listed size even if the file has changed since, because the limits were checked against that size.
        return SourceRange(source: .file(file, size: file.size ?? 0), range: 0..<listing.members[member].size)
    }

    /// Walks the tree depth first. A folder's own files come before those of the folders in it.
    private static func list(_ tops: [Path], in parent: Path, notingEmpty emptyFolders: inout [Bytes])
        throws(InputError) -> Listing
    {
        func relative(_ path: Path) -> Bytes { path.bytes.slice(from: parent.bytes.count) }

        var listing = Listing()
        var pending = tops
        var visitedCount = 0
        while let folder = pending.popLast() {
            let children: [FolderEntry]
            do {
                children = try FolderEntry.children(of: folder)
            } catch {
                listing.problems.append(error.located(in: relative(folder).text))
                continue
            }
            if children.isEmpty { emptyFolders.append(relative(folder)) }
            visitedCount += children.count
            guard visitedCount <= Listing.limit else { throw Listing.tooManyMembers }

            for child in children where child.status.kind != .folder {
                let isRegular = child.status.kind == .file
                let size = isRegular ? child.status.size : 0
                listing.add(path: relative(child.path), size: size, isRegular: isRegular)
            }
            for child in children.reversed() where child.status.kind == .folder {
                pending.append(child.path)
            }
        }
        return listing
    }
}

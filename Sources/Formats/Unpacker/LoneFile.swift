import CheckedBytes
import Support

/// A container that holds a single file, so that the file can be searched like a member.
package struct LoneFile: Container {
    package let listing: Listing
    private let content: SourceRange

    package init(_ source: Source, named name: String) {
        var listing = Listing()
        listing.add(path: Bytes(name.utf8), size: source.size, isRegular: true)
        self.listing = listing
        content = SourceRange(source: source, range: 0..<source.size)
    }

    package var storedSize: Int { content.size }
    package var root: Bytes { .empty }
    package var listedFolders: [Bytes] { [] }

    package func open(_ member: Int) -> any ByteStream { content.stream() }
    package func reader(for member: Int) -> ByteReader { ByteReader(content) }
    package func head(of member: Int, count: Int) throws(InputError) -> Bytes {
        try content.source.bytes(at: 0, count: count)
    }

    package func checkingReader(for member: Int) -> ByteReader { ByteReader(content) }
    package func workspaceSize(for member: Int) -> Int? { nil }
    package func unpackWhole(_ member: Int, in workspace: MutableBytes) -> Bytes? { nil }
    package func verifyIdentity(of member: Int) {}
    package func sourceInPlace(of member: Int) -> Source? { content.source }
    package func linkTarget(of member: Int) -> Bytes? { nil }
}

import CheckedBytes
import Support
import Unpacker

/// The members that lie inside a bundle although the layout set them aside by their names: `._` files, dSYMs, and the
/// files of a nested bundle without a readable Info.plist. A name proves nothing, so the enclosing bundle takes them.
struct AdoptedMembers {
    /// Starts a file in which the Finder keeps another file's attributes.
    private static let appleDoubleMagic: UInt32 = 0x0005_1607

    /// By the index of the bundle's folder.
    private(set) var byFolder: [Int: [Int]] = [:]
    /// The members that no bundle has.
    private(set) var strays: [Int] = []

    /// `readable` are the indexes of the folders whose Info.plist was read.
    init(in contents: ContainerContents, readable: Set<Int>) {
        let layout = contents.layout
        let container = contents.container
        let foldersByPrefix = readable.keyed { index in layout.folders[index].prefix }
        let unreadable = layout.folders.indices.filter { index in !readable.contains(index) }.flatMap { index in
            layout.folders[index].members + layout.folders[index].links
        }
        for member in layout.strays + layout.orphans + unreadable {
            let path = container.listing.path(member)
            if let folder = Self.innermostFolder(of: path, among: foldersByPrefix),
                !Self.isAppleDouble(member, of: container)
            {
                byFolder[folder, default: []].append(member)
            } else {
                strays.append(member)
            }
        }
    }

    private static func innermostFolder(of path: Bytes, among foldersByPrefix: [Bytes: Int]) -> Int? {
        var prefix = path.slice(to: BundleNames.maxPathLength).folderPrefix
        while !prefix.isEmpty {
            if let folder = foldersByPrefix[prefix] { return folder }
            prefix = prefix.parentPath.folderPrefix
        }
        return foldersByPrefix[.empty]
    }

    private static func isAppleDouble(_ member: Int, of container: any Container) -> Bool {
        guard container.listing.path(member).lastPart.starts(with: "._"), container.listing.members[member].isRegular,
            let head = try? container.head(of: member, count: MemoryLayout<UInt32>.size)
        else { return false }
        return head.bigEndian(UInt32.self, at: 0) == appleDoubleMagic
    }
}

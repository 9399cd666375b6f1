import Bundles
import CheckedBytes
import Support

/// The files and links of all the bundles of an input. A bundle's CodeResources also covers those of its nested bundles.
struct FileTree {
    /// Both are in the order of their paths.
    private let files: [BundleFile]
    private let links: [BundleLink]

    init(of bundles: [AppBundle]) {
        files = bundles.flatMap(\.files).sorted { left, right in left.path < right.path }
        links = bundles.flatMap(\.links).sorted { left, right in left.path < right.path }
    }

    /// `folder` ends with a slash, or is empty.
    func files(under folder: Bytes) -> ArraySlice<BundleFile> { files.items(under: folder, by: \.path) }

    func links(under folder: Bytes) -> ArraySlice<BundleLink> { links.items(under: folder, by: \.path) }

    /// A zip can hold a name more than once.
    func files(at path: String, under folder: Bytes) -> [BundleFile] {
        let whole = Bytes(Array(folder) + path.utf8)
        let first = files.partitionPoint { file in file.path >= whole }
        return Array(files[first...].prefix { file in file.path == whole })
    }
}

extension Array {
    fileprivate func items(under folder: Bytes, by path: (Element) -> Bytes) -> ArraySlice<Element> {
        let first = partitionPoint { item in path(item) >= folder }
        let end = partitionPoint { item in path(item) > folder && !path(item).starts(with: folder) }
        return self[first..<Swift.max(first, end)]
    }
}

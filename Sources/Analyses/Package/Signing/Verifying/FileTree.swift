import Bundles
import CheckedBytes
import Support

/// The files of all the bundles of an input. A bundle's CodeResources also covers the files of its nested bundles.
struct FileTree {
    /// In the order of their paths.
    private let files: [BundleFile]

    init(of bundles: [AppBundle]) {
        files = bundles.flatMap(\.files).sorted { left, right in left.path < right.path }
    }

    /// `folder` ends with a slash, or is empty.
    func files(under folder: Bytes) -> ArraySlice<BundleFile> {
        let first = files.partitionPoint { file in file.path >= folder }
        let end = files.partitionPoint { file in file.path > folder && !file.path.starts(with: folder) }
        return files[first..<max(first, end)]
    }

    /// A zip can hold a name more than once.
    func files(at path: String, under folder: Bytes) -> [BundleFile] {
        let whole = Bytes(Array(folder) + path.utf8)
        return files[files.partitionPoint { file in file.path >= whole }...].prefix { file in file.path == whole }.map(
            \.self)
    }
}

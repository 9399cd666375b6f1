import Bundles
import CheckedBytes
import Support

/// The demos, manuals and test pages that come along with a web library. An app loads the library and not these, so their
/// URLs count as mentions.
struct LibraryDocuments {
    private static let manifests: [StaticString] = ["/bower.json", "/.bower.json", "/package.json", "/component.json"]
    private static let libraryHomes: Set = ["node_modules", "bower_components"]
    /// A manifest at the top of these is the app's own.
    private static let webRoots: Set = ["www", "public", "assets"]
    private static let documentFolders: Set = [
        "demo", "demos", "example", "examples", "sample", "samples", "doc", "docs", "test", "tests", "spec",
        "benchmark",
    ]

    /// The folders that hold a package's manifest, from the bundle's root.
    private let packages: Set<String>

    init(in bundle: AppBundle) {
        let manifests = bundle.files.lazy.map(\.innerPath).filter { path in Self.manifests.contains(where: path.ends) }
        let folders = manifests.map { path in path.slice(to: path.lastIndex(of: "/") ?? 0).text }
        packages = Set(
            folders.filter { folder in folder.contains(ascii: "/") && !Self.webRoots.contains(folder.lastPathComponent)
            })
    }

    func contains(_ file: BundleFile) -> Bool {
        var parts = file.innerPath.text.components(separatedBy: "/")
        // A page such as `demo.html` counts like a folder of that name.
        if let name = parts.last, name.hasSuffix(".html") {
            parts[parts.count - 1] = String(name.dropLast(".html".count))
        }
        guard let index = parts.firstIndex(where: { part in Self.documentFolders.contains(part.lowercased()) }),
            index > 1
        else { return false }
        let folders = parts[..<index]
        return folders.dropLast().contains(where: Self.libraryHomes.contains)
            || packages.contains(folders.joined(separator: "/"))
    }
}

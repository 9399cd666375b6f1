import Bundles
import CheckedBytes
import Files
import Plist
import Support
import Unpacker

/// Finds an app's files without the enclosing .app folder, which is what uploading that folder as a CI artifact
/// produces.
///
/// Archives, frameworks, dSYMs and source folders have an Info.plist too, so the plist's content decides.
enum BareContents {
    /// How much a folder with an Info.plist looks like an app.
    enum Likeness {
        case app
        /// The executable is missing, or the plist cannot be read. The folder counts as an app only if the input holds
        /// no other app.
        case possibleApp
        case other
    }

    private static let typesOfProcesses = ["APPL", "XPC!", "SYSX"]
    private static let macFolder: StaticString = "Contents/"

    /// The folders, outside every bundle, that are apps. Each has its trailing slash, and a zip's root is empty.
    static func prefixes(
        in container: any Container, layout: BundleLayout, budgets: InputBudgets
    ) throws(InputError) -> Set<Bytes> {
        let listing = container.listing
        let candidates = layout.strays.filter { member in mayBeOfApp(listing.path(member)) }
        guard !candidates.isEmpty else { return [] }

        let files = Set(layout.strays.map(listing.path))
        let outermost = layout.folders.filter { folder in folder.parent == nil }.map(\.prefix)
        let loader = PlistLoader(container: container, budgets: budgets)
        var prefixes: Set<Bytes> = []
        for member in candidates {
            let folder = listing.path(member).folderPrefix
            let prefix = folder.parentPath.lastPart.equals("Contents") ? folder.parentPath.folderPrefix : folder
            let plist = try loader.plist(at: member)
            switch likeness(of: plist, holding: { name in files.contains(Bytes(Array(folder) + name.utf8)) }) {
            case .app:
                prefixes.insert(prefix)
            case .possibleApp:
                let isAtRoot = prefix.count <= container.root.count
                let holdsOnlyItsOwnParts =
                    layout.archives.isEmpty && outermost.allSatisfy { inner in isInSlot(inner, under: prefix) }
                if holdsOnlyItsOwnParts, isAtRoot || !outermost.isEmpty { prefixes.insert(prefix) }
            case .other:
                break
            }
        }
        return prefixes
    }

    static func likeness(ofFolder folder: Path) -> Likeness {
        for place in [folder, folder.appending(Bytes(literal: macFolder))] {
            func status(of name: String) -> FileStatus? {
                FileStatus(place.appending(Bytes(name.utf8)), followingLinks: false)
            }
            guard status(of: "Info.plist")?.kind == .file else { continue }
            let path = place.appending(Bytes(literal: "Info.plist"))
            let plist = try? InfoPlist(file: path.name, content: try File.contents(of: path, limit: PlistLimits.bytes))
            return likeness(of: plist) { name in status(of: name)?.kind == .file }
        }
        return .other
    }

    /// Whether the path lies in a folder such as `PlugIns`, directly under the prefix.
    static func isInSlot(_ path: Bytes, under prefix: Bytes) -> Bool {
        guard path.starts(with: prefix) else { return false }
        var inner = path.slice(from: prefix.count)
        if inner.starts(with: macFolder) { inner = inner.slice(from: macFolder.utf8CodeUnitCount) }
        let folder = inner.slice(to: inner.firstIndex(of: "/") ?? 0)
        return BundleNames.isSlot(folder) && !BundleNames.isWrapping(folder)
    }

    private static func mayBeOfApp(_ path: Bytes) -> Bool {
        path.lastPart.equalsIgnoringCase("info.plist") && path.count <= BundleNames.maxPathLength
            && !BundleNames.isPassiveBundle(path.parentPath) && !BundleNames.isDebugSymbols(path)
            && !BundleNames.isMacLitter(path)
    }

    /// `holds` says whether a file exists at a path relative to the plist's folder.
    private static func likeness(of plist: InfoPlist?, holding holds: (String) -> Bool) -> Likeness {
        guard let plist else { return holds("PkgInfo") ? .app : .possibleApp }
        if let type = plist.text("CFBundlePackageType"), !typesOfProcesses.contains(type) { return .other }

        let executable = plist.text("CFBundleExecutable")
        if let executable, !executable.contains("/"), holds(executable) || holds("MacOS/\(executable)") { return .app }

        let names = [executable, plist.text("CFBundleIdentifier")].compactMap(\.self)
        let hasBuildVariable = names.contains { name in name.contains("$") }
        return names.isEmpty || hasBuildVariable ? .other : .possibleApp
    }
}

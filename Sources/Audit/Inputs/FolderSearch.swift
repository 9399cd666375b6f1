import CheckedBytes
import Files
import Plist
import Support
import Unpacker

/// Finds the apps under a folder, by their names.
struct FolderSearch {
    private static let bundleEndings: [StaticString] = [".app", ".appex", ".xcarchive"]
    private static let special = InputError("it is a special file, which is not opened")

    private(set) var found: [Path: Input.Content] = [:]
    /// The symbolic links that were found. None of them is followed.
    private(set) var links: [Path] = []
    /// Each folder that was listed.
    private(set) var searched: Set<FileStatus.Identity> = []
    /// What the folder holds instead, in case it holds no app.
    private(set) var substitute: AppSubstitute?

    static func isBundle(_ path: Path) -> Bool {
        bundleEndings.contains(where: path.bytes.endsIgnoringCase)
    }

    init(under root: Path) {
        substitute = AppSubstitute(name: (root.resolved ?? root).bytes)
        var pending = [root]
        while let folder = pending.popLast() {
            do {
                pending += take(try FolderEntry.children(of: folder), of: folder)
            } catch {
                found[folder] = .unreadable(error)
            }
        }
    }

    /// Returns the folders that are still to be searched.
    private mutating func take(_ entries: [FolderEntry], of folder: Path) -> [Path] {
        if Self.isBuiltApp(folder, holding: entries) {
            found[folder] = .folder(folder)
            return []
        }
        if let status = FileStatus(folder) { searched.insert(status.identity) }

        let assetPacks = entries.first { entry in
            entry.status.kind == .folder && BundleNames.isFolderOfAssetPacks(entry.path.lastComponent)
        }
        var pending: [Path] = []
        for entry in entries where !BundleNames.isMacLitter(entry.path.lastComponent) {
            let path = entry.path
            switch entry.status.kind {
            case .folder where Self.isBundle(path):
                found[path] = .folder(path, companion: assetPacks?.path.lastComponent)
            case .folder:
                pending.append(path)
            case .file where BundleNames.isArchive(path.bytes):
                if Self.isZipOfSymbols(path) { note(.debugSymbols) } else { found[path] = .file(path) }
            case .special where BundleNames.isArchive(path.bytes):
                found[path] = .unreadable(Self.special)
            case .link:
                links.append(path)
            case .file, .special:
                break
            }
            if found.isEmpty { note(AppSubstitute(name: path.bytes)) }
        }
        return pending
    }

    private mutating func note(_ other: AppSubstitute?) {
        substitute = [substitute, other].compactMap(\.self).min()
    }

    /// Whether the folder holds an app's contents, although its name does not end in .app.
    private static func isBuiltApp(_ folder: Path, holding entries: [FolderEntry]) -> Bool {
        let hasPlist = entries.contains { entry in entry.path.lastComponent.equalsIgnoringCase("info.plist") }
        let hasContents = entries.contains { entry in entry.path.lastComponent.equals("Contents") }
        guard hasPlist || hasContents, !BundleNames.isPassiveBundle(folder.bytes) else { return false }
        return BareContents.likeness(ofFolder: folder) == .app
    }

    /// Whether the zip holds only debug symbols. Builds leave such a zip beside the .ipa.
    private static func isZipOfSymbols(_ path: Path) -> Bool {
        guard !BundleNames.isAppArchive(path.bytes), let zip = try? ZipArchive(try Source(path: path)) else {
            return false
        }
        let paths = zip.listing.members.indices.lazy.map(zip.listing.path)
        return paths.allSatisfy { path in BundleNames.isDebugSymbols(path) || BundleNames.isMacLitter(path) }
            && paths.contains(where: BundleNames.isDebugSymbols)
    }
}

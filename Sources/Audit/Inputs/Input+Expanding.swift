import CheckedBytes
import Files
import Support

extension Input {
    /// The inputs that a command-line argument names. A folder that is not a bundle is searched for apps.
    package static func expand(_ path: Path) -> [Input] {
        expand(all: [path])
    }

    /// Arguments are expanded together, since a link in one folder may lead to what another argument names.
    package static func expand(all paths: [Path]) -> [Input] {
        let arguments = paths.map(Argument.init)
        let hasLinks = arguments.contains { argument in argument.search?.links.isEmpty == false }
        let reach = Reach(of: hasLinks ? arguments : [])
        return arguments.flatMap { argument in argument.inputs(given: reach) }
    }
}

/// A path on the command line.
private struct Argument {
    private static let standardInput = Path("-")
    private static let notFollowed = InputError("it is a link, which is not followed; name it to audit it")

    let path: Path
    /// Nil unless it is a folder to search.
    private(set) var search: FolderSearch?
    private let isFolder: Bool

    init(_ path: Path) {
        self.path = path
        isFolder = path != Self.standardInput && FileStatus(path)?.kind == .folder
        // Resolved, so that `.` inside a bundle names that bundle.
        guard isFolder, !FolderSearch.isBundle(path), !FolderSearch.isBundle(path.resolved ?? path) else { return }

        let search = FolderSearch(under: path)
        let holdsOnlyItsOwnParts = search.found.keys.allSatisfy { inner in
            BareContents.isInSlot(inner.bytes, under: path.appending(.empty).bytes)
        }
        if holdsOnlyItsOwnParts, BareContents.likeness(ofFolder: path) != .other { return }
        self.search = search
    }

    /// The inputs that a folder search finds are sorted by the bytes of their paths.
    func inputs(given reach: Reach) -> [Input] {
        if path == Self.standardInput {
            return [Input(name: path.name, content: .file(path), path: Path("/dev/stdin"))]
        }
        guard let search else { return [Input(at: path, isFolder ? .folder(path) : .file(path))] }

        var found = search.found
        for link in search.links where reach.mayHideApps(behind: link) { found[link] = .unreadable(Self.notFollowed) }
        guard found.isEmpty else { return found.sorted(by: \.key).map { path, content in Input(at: path, content) } }

        let absence = "the folder holds no .ipa, .tipa, zipped app, .app, .appex or .xcarchive"
        return [Input(at: path, .unreadable(AppSubstitute.explain(absence, by: search.substitute)))]
    }
}

/// The files and folders that a run audits or searches.
private struct Reach {
    private var audited: Set<FileStatus.Identity> = []
    private var searched: Set<FileStatus.Identity> = []

    init(of arguments: [Argument]) {
        for argument in arguments {
            let paths = argument.search.map { search in Array(search.found.keys) } ?? [argument.path]
            audited.formUnion(paths.compactMap { path in FileStatus(path)?.identity })
            searched.formUnion(argument.search?.searched ?? [])
        }
    }

    /// Whether the link may lead to an app that is not audited. Only the target's name and kind are examined.
    func mayHideApps(behind link: Path) -> Bool {
        guard let target = link.resolved, let status = FileStatus(target) else { return Self.isNamedLikeApp(link) }
        if audited.contains(status.identity) { return false }
        if Self.isNamedLikeApp(link) || Self.isNamedLikeApp(target) {
            return !(FolderSearch.isBundle(target) && liesInAuditedFolder(target))
        }
        return status.kind == .folder && !searched.contains(status.identity) && !liesInAuditedFolder(target)
    }

    private static func isNamedLikeApp(_ path: Path) -> Bool {
        FolderSearch.isBundle(path) || BundleNames.isArchive(path.bytes)
    }

    private func liesInAuditedFolder(_ resolved: Path) -> Bool {
        var ancestor = resolved.bytes.parentPath
        while !ancestor.isEmpty {
            if let status = FileStatus(Path(ancestor)), audited.contains(status.identity) { return true }
            ancestor = ancestor.parentPath
        }
        return false
    }
}

import Bundles
import CheckedBytes
import Support
import Unpacker

/// A bundle's frameworks and libraries by name, so that an extension can be given those that it links.
struct FrameworkIndex {
    struct Framework {
        let path: String
        /// Only the files with code, an error or facts, since the list is copied to every bundle that links the
        /// framework.
        fileprivate(set) var files: [SearchedFile] = []
        /// The names of the libraries inside the app that its code links.
        fileprivate var libraries: [String] = []
        fileprivate var hasInfoPlist = false
        /// Also true if a file could not be read: that is already an error, and must not be reported as missing too.
        fileprivate(set) var hasCode = false

        /// A folder with only leftover headers and no Info.plist does not count as a framework.
        var lacksItsExecutable: Bool { path.hasSuffix(".framework") && hasInfoPlist && !hasCode }

        fileprivate mutating func add(_ file: SearchedFile, at place: FrameworkPath) {
            if place.isInfoPlist { hasInfoPlist = true }
            guard file.isNotable || !file.file.facts.isEmpty else { return }
            files.append(file)
            libraries += file.code?.libraries ?? []
            if file.isNotable { hasCode = true }
        }
    }

    /// A mergeable library lies in Frameworks/ and in ReexportedBinaries/ under one name, and is one framework here.
    private var frameworksByName: [String: Framework] = [:]
    /// The real name for each symbolic link to a library, such as libkit.dylib for libkit.1.dylib.
    private var namesByAlias: [String: String] = [:]
    /// The names of all the bundle's files that are code or could not be read, and of its links.
    private var codeNames: Set<String> = []

    init(of folder: BundleFolder, files: ArraySlice<SearchedFile>, in contents: ContainerContents) {
        for file in files {
            if file.isNotable { codeNames.insert(file.file.path.lastPart.text) }
            guard let path = FrameworkPath(inBundle: file.file.innerPath) else {
                addIfLibrary(file)
                continue
            }
            frameworksByName[path.name.text, default: Framework(path: folder.prefix.text + path.root.text)]
                .add(file, at: path)
        }
        for link in folder.links {
            codeNames.insert(contents.container.listing.path(link).lastPart.text)
            guard let end = contents.links.destinations[link]?.path, end.starts(with: folder.prefix),
                let alias = FrameworkPath(
                    inBundle: contents.container.listing.path(link).slice(from: folder.prefix.count)),
                let original = FrameworkPath(inBundle: end.slice(from: folder.prefix.count))
            else { continue }
            if alias.isLoose { namesByAlias[alias.name.text] = original.name.text }
        }
    }

    /// A library may also lie outside Frameworks/, as Xcode's `Shop.debug.dylib` does.
    private mutating func addIfLibrary(_ file: SearchedFile) {
        guard let code = file.code, file.file.role == .resource,
            let name = Self.name(ofLibrary: "@rpath/" + file.file.innerPath.text), frameworksByName[name] == nil
        else { return }
        frameworksByName[name] = Framework(
            path: file.file.name, files: [file], libraries: code.libraries, hasCode: true)
    }

    /// Whether some file is named as the library with this install name is.
    func hasLibrary(_ installName: String) -> Bool { codeNames.contains(installName.lastPathComponent) }

    /// In the order of their paths.
    var all: [Framework] { Self.sorted(frameworksByName.values) }

    /// The frameworks that the files link, directly or transitively. If several indexes have the name, the first index
    /// wins.
    static func frameworks(
        linkedBy files: ArraySlice<SearchedFile>, among indexes: [FrameworkIndex], budgets: InputBudgets
    ) throws(InputError) -> [Framework] {
        var linked: [Framework] = []
        var seen: Set<String> = []
        var pending = files.flatMap { file in file.code?.libraries ?? [] }
        while let name = pending.popLast() {
            guard seen.insert(name).inserted else { continue }
            guard let framework = indexes.lazy.compactMap({ index in index.framework(named: name) }).first else {
                continue
            }
            try budgets[.libraryLookups].charge(1 + framework.libraries.count)
            linked.append(framework)
            pending += framework.libraries
        }
        return sorted(linked.uniqued(by: \.path))
    }

    /// The name under which an index would hold a library. Nil unless its install name leads into the app, as one
    /// that starts with `@rpath` does.
    static func name(ofLibrary installName: String) -> String? {
        guard installName.hasPrefix("@") else { return nil }
        let framework = installName.components(separatedBy: "/").first { part in part.hasSuffix(".framework") }
        return framework ?? installName.lastPathComponent
    }

    private func framework(named name: String) -> Framework? {
        frameworksByName[namesByAlias[name] ?? name]
    }

    private static func sorted(_ frameworks: some Sequence<Framework>) -> [Framework] {
        frameworks.sorted { left, right in left.path.precedes(right.path) }
    }
}

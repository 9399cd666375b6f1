import Bundles
import CheckedBytes
import Support

/// Works out which of a bundle's code was read, and which frameworks it borrows from the bundles around it.
struct CodeCoverage {
    let coverage: Coverage
    let borrowed: [SearchedFile]

    /// `frameworks` is ordered from the bundle's own to those of the outermost enclosing bundle. `prefix` is the
    /// bundle's path with its trailing slash.
    init(
        of own: ArraySlice<SearchedFile>, executable: BundleExecutable, prefix: String, frameworks: [FrameworkIndex],
        budgets: InputBudgets
    ) throws(InputError) {
        let linked = try FrameworkIndex.frameworks(linkedBy: own, among: frameworks, budgets: budgets)
        let ownFrameworks = frameworks[0].all
        let ownPaths = Set(ownFrameworks.map(\.path))
        borrowed = linked.filter { framework in !ownPaths.contains(framework.path) }.flatMap(\.files)
        try budgets[.borrowedFiles].charge(borrowed.count)
        let notable = own.filter(\.isNotable) + borrowed.filter(\.isNotable)

        var missing = executable.members.isEmpty ? [executable.path] : []
        missing += ownFrameworks.filter(\.lacksItsExecutable).map(\.path)
        missing += linked.filter { framework in !framework.hasCode }.map(\.path)
        let loaded = notable.filter { file in file.file.role != .resource } + linked.flatMap(\.files)
        missing += Self.missingLibraries(of: loaded, among: frameworks).map { path in prefix + path }

        // Reports truncate long lists, so the bundle's own executable goes first.
        let encrypted = notable.filter { file in file.code?.isEncrypted == true }.map(\.file).sorted(by: \.path)
        let names = encrypted.map(\.name)
        let ownFirst = (names.filter { name in name == executable.path } + names).uniqued()

        var coverage = Coverage()
        coverage.wasSearched = true
        coverage.hasUnreadFiles = notable.contains { file in file.error != nil }
        coverage.gaps = ownFirst.map { name in .init(file: name, reason: .encrypted) }
        coverage.gaps += missing.uniqued().map { path in .init(file: path, reason: .missing) }
        self.coverage = coverage
    }

    /// Where the libraries should be that the code cannot start without, and that the input lacks.
    private static func missingLibraries(of code: [SearchedFile], among frameworks: [FrameworkIndex]) -> [String] {
        let required = code.filter { file in !file.file.isApplesRuntime }.flatMap { file in
            file.code?.requiredLibraries ?? []
        }
        let absent = required.uniqued().filter { installName in
            !frameworks.contains { index in index.hasLibrary(installName) }
        }
        return absent.compactMap(FrameworkIndex.name(ofLibrary:)).sorted().map { name in
            name.hasSuffix(".framework") ? "Frameworks/" + name : name
        }
    }
}

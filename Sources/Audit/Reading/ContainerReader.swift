import Bundles
import Extraction
import RuleEngine
import Support
import Unpacker

/// Finds the bundles of one container, and has every analysis read their plists and files.
struct ContainerReader {
    let analyses: [any Analysis]
    /// Nil if the code is not searched.
    let extractor: FeatureExtractor?
    let options: Auditor.Options
    let memory: MemoryPool

    /// Returns the members that are archives, and may hold further apps.
    func read(
        _ container: any Container, budgets: InputBudgets, into inspection: inout Inspection
    ) throws(InputError) -> [Int] {
        try budgets[.members].charge(container.listing.members.count)
        let layout = try BundleLayout(of: container, budgets: budgets)
        let links = Links(in: container, layout: layout, budgets: budgets)
        var reader = BundleReader(container, layout: layout, links: links, budgets: budgets)
        let found = reader.readBundles()
        inspection.errors += container.listing.problems + layout.errors + links.errors + reader.errors

        analyse(
            found, in: ContainerContents(container, layout: layout, links: links), budgets: budgets, into: &inspection)
        let debugSymbols = extractor == nil ? [] : DebugSymbols.members(of: container.listing, among: layout.strays)
        if !debugSymbols.isEmpty {
            inspection.facts[BundledDebugSymbols.self] = BundledDebugSymbols(
                container: container, members: debugSymbols)
        }
        return layout.archives
    }

    /// Reads a bundle that is nothing but its executable.
    func read(_ bundle: AppBundle, in file: LoneFile, into inspection: inout Inspection) {
        let executable = BundleExecutable(members: [0], path: bundle.path)
        let contents = ContainerContents(file, layout: BundleLayout(ofLoneFile: file), links: Links())
        analyse(
            [FoundBundle(bundle: bundle, folder: 0, executable: executable)], in: contents,
            budgets: InputBudgets(storedSize: file.storedSize), into: &inspection)
    }

    func readPlists(of bundle: inout AppBundle, budgets: InputBudgets) throws(InputError) {
        for analysis in analyses { try analysis.readPlists(of: &bundle, budgets: budgets) }
    }

    private func analyse(
        _ unread: [FoundBundle], in contents: ContainerContents, budgets: InputBudgets,
        into inspection: inout Inspection
    ) {
        var found: [FoundBundle] = []
        do {
            for var one in unread {
                try readPlists(of: &one.bundle, budgets: budgets)
                found.append(one)
            }
        } catch {
            inspection.errors.append(error)
        }
        if let extractor {
            let bundles = found.map(\.bundle)
            var readers = [extractor.reader(for: bundles, budgets: budgets)]
            readers += analyses.compactMap { analysis in analysis.fileReader(for: bundles, budgets: budgets) }
            let search = ContentSearch(
                contents: contents, readers: readers, threads: options.threads, memory: memory, budgets: budgets)
            inspection.errors += search.run(on: &found)
        }
        inspection.bundles = found.map(\.bundle)
    }
}

/// A container, with its bundle layout and its resolved links.
struct ContainerContents {
    let container: any Container
    let layout: BundleLayout
    let links: Links

    init(_ container: any Container, layout: BundleLayout, links: Links) {
        self.container = container
        self.layout = layout
        self.links = links
    }
}

import Bundles
import CheckedBytes
import MachOFormat
import RuleEngine
import Support
import Symbols

/// Searches the files of one input for endpoints. It leaves a `FileEvidence` on those that have any, and a
/// `FileSymbols` on each executable, which the same pass reads.
package struct StringReader: FileReader {
    let watchList: WatchList
    let budget: Budget
    private let names: NameFilter

    package init(watchList: WatchList, names: NameFilter, budgets: InputBudgets) {
        self.watchList = watchList
        self.names = names
        budget = budgets[.search]
    }

    package var budgets: [Budget] { [budget] }

    package func needsContent(of file: inout BundleFile) -> Bool {
        !kind(of: file).isLikelyOpaque
    }

    package func needsContent(of file: inout BundleFile, startingWith head: Bytes) -> Bool {
        let content = FileContent(head: head, named: kind(of: file))
        if content == .archive { file.facts[FileEvidence.self] = .packed }
        return content == .resource
    }

    package func read(_ content: OpenFile, of file: inout BundleFile) throws(InputError) {
        let textSearch = TextSearch(file: file.name, watchList: watchList, budget: budget)
        var evidence: FileEvidence
        var symbols = FileSymbols()
        if let machO = content.machO {
            var search = ExecutableSearch(textSearch: textSearch, names: SymbolReader(filter: names, file: file))
            (evidence, symbols) = try search.run(on: machO, in: content.bytes)
            if !machO.images.isEmpty { file.facts[FileSymbols.self] = symbols }
        } else {
            evidence = try search(resource: content.bytes, of: file, with: textSearch)
        }
        if !evidence.references.isEmpty {
            Attribution(path: PathInBundle(file.innerPath.text), symbols: symbols).apply(to: &evidence)
        }
        if !evidence.isEmpty { file.facts[FileEvidence.self] = evidence }
    }

    private func search(resource: ByteReader, of file: BundleFile, with textSearch: TextSearch) throws(InputError)
        -> FileEvidence
    {
        let kind = kind(of: file)
        let content = FileContent(head: try resource.bytes(at: 0, count: OpenFile.headSize), named: kind)
        guard content == .resource else { return FileEvidence(isPacked: content == .archive) }

        var evidence = try ResourceSearch.evidence(in: resource, named: kind, with: textSearch)
        if !evidence.references.isEmpty, FileName(path: file.innerPath).isNotice {
            evidence.references.removeAll { reference in
                reference.urlContext == .prose && !reference.hasUnclearBounds && !watchList.covers(reference.host)
            }
        }
        return evidence
    }

    private func kind(of file: BundleFile) -> FileKind {
        file.role == .resource ? FileKind(path: file.path) : .unknown
    }
}

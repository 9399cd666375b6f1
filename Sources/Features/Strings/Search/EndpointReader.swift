import Bundles
import CheckedBytes
import RuleEngine
import Support

/// Searches the files of one input for endpoints and signs, and leaves a `FileEvidence` on those that have any.
package struct EndpointReader: FileReader {
    let watchList: WatchList
    let budget: SearchBudget

    package init(watchList: WatchList) {
        self.watchList = watchList
        budget = SearchBudget()
    }

    /// All the readers that are made with one `shared` have one budget.
    package init(watchList: WatchList, shared: inout Facts) {
        self.watchList = watchList
        budget = shared[SearchBudget.self] ?? SearchBudget()
        shared[SearchBudget.self] = budget
    }

    package var exceededLimit: InputError? { budget.isExceeded ? SearchBudget.error : nil }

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
        let evidence = try FileSearch(inBundle: file.innerPath, kind: kind(of: file)).search(content, with: textSearch)
        if !evidence.isEmpty { file.facts[FileEvidence.self] = evidence }
    }

    private func kind(of file: BundleFile) -> FileKind {
        file.role == .resource ? FileKind(path: file.path) : .unknown
    }
}

import Bundles
import CallSites
import CheckedBytes
import Support

extension StringReader {
    /// A URL names at most this many of the calls that load it.
    private static let maxUses = 8

    package var watchesHostNames: Bool { !watchList.isEmpty }

    /// Searches the strings, and adds what they show to the file's evidence.
    package func add(_ strings: [StringInCode], to file: inout BundleFile) throws(InputError) {
        guard !strings.isEmpty else { return }
        var evidence = file.facts[FileEvidence.self] ?? FileEvidence()
        var indexByURL = Dictionary(zip(evidence.references.map(\.url), 0...)) { first, _ in first }

        for alike in strings.grouped(by: \.text) where !budget.isExceeded {
            var search = TextSearch(file: file.name, watchList: watchList, budget: budget)
            search.search(Bytes(alike.key.utf8), syntax: .string)
            // Any further URL stands inside the first, as a parameter, and is not the one that is loaded.
            guard let reference = try search.allReferences().first else { continue }

            let index = indexByURL[reference.url] ?? evidence.references.count
            if index == evidence.references.count {
                indexByURL[reference.url] = index
                evidence.references.append(reference)
            }
            let uses = alike.members.compactMap(\.use).map { [name = file.name] use in
                URLUse(call: use.call, location: .function(use.function, address: use.address, file: name))
            }
            guard reference.isCleartext, !uses.isEmpty else { continue }
            evidence.references[index].urlContext = .value
            evidence.references[index].uses = Array((evidence.references[index].uses + uses).prefix(Self.maxUses))
        }
        if !evidence.isEmpty { file.facts[FileEvidence.self] = evidence }
    }
}

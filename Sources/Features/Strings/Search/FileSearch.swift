import CheckedBytes
import MachOFormat
import RuleEngine
import Support

/// Searches one file of a bundle, by what its first bytes say it is.
struct FileSearch {
    private let path: Bytes
    private let kind: FileKind

    init(inBundle path: Bytes, kind: FileKind) {
        self.path = path
        self.kind = kind
    }

    func search(_ content: OpenFile, with textSearch: TextSearch) throws(InputError) -> FileEvidence {
        var evidence = try gatherEvidence(from: content, with: textSearch)
        let isCode = content.machO?.images.isEmpty == false
        guard isCode || !evidence.isEmpty else { return evidence }

        if !isCode, FileName(path: path).isNotice {
            evidence.references.removeAll { reference in
                reference.urlContext == .prose && !reference.hasUnclearBounds
                    && !textSearch.watchList.covers(reference.host)
            }
        }
        Attribution(file: textSearch.file, path: PathInBundle(path.text), isCode: isCode).apply(to: &evidence)
        return evidence
    }

    private func gatherEvidence(from content: OpenFile, with textSearch: TextSearch) throws(InputError) -> FileEvidence
    {
        if let machO = content.machO {
            return try ExecutableSearch.evidence(in: machO, of: content.bytes, with: textSearch)
        }
        switch FileContent(head: try content.bytes.bytes(at: 0, count: OpenFile.headSize), named: kind) {
        case .resource: return try ResourceSearch.evidence(in: content.bytes, named: kind, with: textSearch)
        case .archive: return .packed
        case .inert: return FileEvidence()
        }
    }
}

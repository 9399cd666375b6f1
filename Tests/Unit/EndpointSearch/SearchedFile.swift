import Bundles
import CheckedBytes
import Endpoints
import MachOFormat
import Plist
import RuleEngine
import Strings
import Support
import Symbols
import TransportPolicy

/// A reference to a host, cut down to what the tests of the search compare.
struct FoundURL: Equatable, Sendable {
    let url: String
    let urlContext: HostReference.URLContext

    static func value(_ url: String) -> FoundURL {
        FoundURL(url: url, urlContext: .value)
    }

    static func prose(_ url: String) -> FoundURL {
        FoundURL(url: url, urlContext: .prose)
    }
}

/// One file of a bundle, to be searched on its own.
struct SearchedFile {
    /// From the bundle's root.
    let name: String
    let content: [UInt8]
    /// The bundle's ATS dictionary, whose exceptions say which bare host names count.
    var ats: PlistValue = [:]

    func foundURLs() throws -> [FoundURL] {
        try references().map { reference in FoundURL(url: reference.url, urlContext: reference.urlContext) }
    }

    /// Streams the content through the search, as a member of an archive would be.
    func references() throws -> [HostReference] {
        var file = BundleFile(
            path: Bytes("A.app/\(name)".utf8), bundlePathLength: "A.app/".count, size: content.count, role: .resource)
        let reader = StringReader(watchList: watchList, names: NameFilter(), budgets: InputBudgets())
        let head = Bytes(content.prefix(OpenFile.headSize))
        guard reader.needsContent(of: &file) || reader.needsContent(of: &file, startingWith: head) else { return [] }

        let bytes = ByteReader(MemoryStream(content), size: content.count)
        let machO = MachOFile.isMachO(Bytes(content)) ? try MachOFile(bytes) : nil
        try reader.read(OpenFile(bytes: bytes, machO: machO), of: &file)
        return file.facts[FileEvidence.self]?.references ?? []
    }

    private var watchList: WatchList {
        let info = PlistDocument(format: .xml, root: [Key.ats: ats])
        let policies = PolicyReader.policies(in: info, file: "Info.plist", isSource: false)
        return WatchList(policies.plain.watchedHosts)
    }
}

extension SearchedFile {
    init(name: String, text: String) {
        self.init(name: name, content: Array(text.utf8))
    }

    init(_ executable: Executable, ats: PlistValue = [:]) {
        self.init(name: "A", content: executable.bytes, ats: ats)
    }
}

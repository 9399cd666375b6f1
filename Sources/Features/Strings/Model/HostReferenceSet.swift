import Hosts
import Support

/// Keeps one reference for each distinct URL and each bare host name of a file, with the best that is known of it.
struct HostReferenceSet {
    /// Where a URL or a bare name leads.
    struct Endpoint: Hashable {
        let host: Host
        var scheme: WebScheme?
        var port: Int?
        var namesMedia = false
    }

    /// What tells references apart. A masked URL may be cut short, and so does not always show its endpoint.
    private struct Key: Hashable {
        let endpoint: Endpoint
        let url: String
    }

    private static let limit = 500_000

    let file: String
    private var references: [HostReference] = []
    private var indexByKey: [Key: Int] = [:]
    private var isOverLimit = false

    init(file: String) {
        self.file = file
    }

    var count: Int { references.count }

    /// `url` is masked already.
    mutating func insert(
        _ endpoint: Endpoint, urlContext: HostReference.URLContext, url: String, webUse: WebUse? = nil,
        hasUnclearBounds: Bool = false
    ) {
        let reference = HostReference(
            host: endpoint.host, scheme: endpoint.scheme, port: endpoint.port, url: url,
            namesMedia: endpoint.namesMedia, urlContext: urlContext, file: file,
            loader: webUse == nil ? .system : .webView,
            isActiveContent: webUse == .active, hasUnclearBounds: hasUnclearBounds)
        let key = Key(endpoint: endpoint, url: url)
        if let index = indexByKey[key] {
            references[index].absorb(reference)
        } else if references.count < Self.limit {
            indexByKey[key] = references.count
            references.append(reference)
        } else {
            isOverLimit = true
        }
    }

    /// In the order in which they first appeared. It throws if any had to be dropped.
    func allReferences() throws(InputError) -> [HostReference] {
        guard !isOverLimit else {
            throw InputError("it is over the limit of 500,000 distinct endpoints in one file")
        }
        return references
    }
}

extension HostReference {
    /// Takes in another reference to the same URL in the same file.
    fileprivate mutating func absorb(_ other: HostReference) {
        urlContext = max(urlContext, other.urlContext)
        isActiveContent = isActiveContent || other.isActiveContent
        hasUnclearBounds = urlContext == .prose && (hasUnclearBounds || other.hasUnclearBounds)
        if other.loader == .webView {
            loader = .webView
        }
    }
}

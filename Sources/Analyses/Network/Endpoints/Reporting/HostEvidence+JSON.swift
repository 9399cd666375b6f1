import Hosts
import Strings
import Support
import Symbols
import TransportPolicy

extension HostEvidence {
    /// The maximum number of URLs that a report lists for one host. The rest are only counted.
    static let maxListedURLs = 1000

    /// An element of a bundle's `endpoints` array. Nil for a host name without a URL.
    func json(under policy: BundlePolicy) -> JSON? {
        guard let endpoint else { return nil }
        let decision = policy.decideOnAnyOS(host)
        let effectivePolicy = decision.effectivePolicy
        let listed = urls.prefix(Self.maxListedURLs)
        return JSON([
            "host": host.name,
            "url": endpoint.url,
            "file": endpoint.file,
            "standing": endpoint.urlContext.rawValue,
            "cleartext": effectivePolicy.cleartext,
            "minimumTLS": (effectivePolicy.minimumTLS?.rawValue).orNull,
            "forwardSecrecy": effectivePolicy.forwardSecrecy,
            "entry": decision.entryKey.orNull,
            "pinned": decision.isPinned,
            "outsideATS": endpoint.stackOutsideATS?.rawValue,
            "urls": listed.map { reference in JSON(["url": reference.url, "file": reference.file]) },
            "urlsOmitted": urls.count - listed.count,
        ])
    }
}

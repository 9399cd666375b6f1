import Bundles
import Endpoints
import Hosts
import Strings
import Support
import TransportPolicy

/// A host that the app references, and the ports to try. No other part of a URL is kept, so none can be sent.
package struct ProbeTarget: Sendable {
    package let host: Host
    /// Never empty. Port 443 comes first if it is included.
    package let ports: [Int]
    /// True if no encrypted URL uses port 443. That port is then a guess, tried only if a domain exception covers the
    /// host or the host has no encrypted URLs.
    package let assumesDefaultPort: Bool
    /// Nil unless the app allows HTTP to the host.
    package let httpPort: Int?

    /// One target for each host of any bundle, in order.
    package static func all(in bundles: [AppBundle]) -> [ProbeTarget] {
        var policiesByHost: [Host: [BundlePolicy]] = [:]
        var urlsByHost: [Host: [HostReference]] = [:]
        for bundle in bundles {
            for host in hosts(of: bundle) { policiesByHost[host, default: []].append(bundle.policy) }
            for named in bundle.evidence.hosts {
                urlsByHost[named.host, default: []] += named.references.filter(\.isURL)
            }
        }
        return policiesByHost.sorted(by: \.key).map { host, policies in
            ProbeTarget(host: host, urls: urlsByHost[host, default: []], policies: policies)
        }
    }

    /// The hosts named by a bundle's domain exceptions, pinned domains and endpoints.
    static func hosts(of bundle: AppBundle) -> [Host] {
        var patterns: [DomainPattern] = []
        for policy in bundle.policy.variants {
            patterns += policy.exceptions.entries.filter { entry in !entry.isOverbroad }.map(\.pattern)
            patterns += policy.pins.domains.map(\.pattern)
        }
        var hosts = patterns.filter { pattern in !pattern.isVariable }.compactMap(\.host)
        for named in bundle.evidence.hosts
        where named.references.contains(where: { reference in reference.urlContext > .prose }) {
            hosts.append(named.host)
        }
        return hosts.filter { host in !host.isWildcard && host.name.allSatisfy(\.isASCII) }.uniqued()
    }

    private init(host: Host, urls: [HostReference], policies: [BundlePolicy]) {
        self.host = host

        let statedPorts = Set(urls.filter { url in !url.isCleartext }.map { url in url.port ?? DefaultPort.https })
        let hasEntry = policies.contains { policy in policy.decide(Request(host)).entryKey != nil }
        assumesDefaultPort = !statedPorts.contains(DefaultPort.https)
        let triesDefaultPort = statedPorts.isEmpty || hasEntry || !assumesDefaultPort
        let otherPorts = statedPorts.subtracting([DefaultPort.https]).sorted()
        ports = triesDefaultPort ? [DefaultPort.https] + otherPorts : otherPorts

        let allowsHTTP = policies.contains { policy in
            LoadingAPI.allCases.contains { api in policy.decideOnAnyOS(host, via: api).appAllowsCleartext }
        }
        let cleartextPort = urls.first(where: \.isCleartext)?.port ?? DefaultPort.http
        httpPort = allowsHTTP ? cleartextPort : nil
    }
}

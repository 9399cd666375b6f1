import Bundles
import Endpoints
import Hosts
import Strings
import Support
import TransportPolicy

/// The data available to the server checks.
struct ServerContext: BundleUnderPolicy {
    let bundle: AppBundle
    let policy: Policy
    /// One reading for each host and port that the bundle names.
    let servers: [ServerReading]

    var serversByHost: [Group<Host, ServerReading>] { servers.grouped(by: \.host) }

    /// The location for a finding about a server: the key that governs its host, or else the ATS dictionary.
    func location(of host: Host) -> Location {
        .key(decide(host).location ?? policy.location)
    }

    func hasCleartextURL(to host: Host) -> Bool {
        bundle.evidence.hosts.contains { named in named.host == host && named.references.contains(where: \.isCleartext)
        }
    }
}

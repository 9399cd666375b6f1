import Bundles
import Endpoints
import Hosts
import Strings
import Support
import TransportPolicy

/// All that a check of servers may look at.
struct ServerContext: BundleUnderPolicy {
    let bundle: AppBundle
    let policy: Policy
    /// One reading for each host and port that the bundle names.
    let servers: [ServerReading]

    var serversByHost: [Group<Host, ServerReading>] { servers.grouped(by: \.host) }

    /// Where a finding about a server points: the key that governs it, or else the ATS dictionary.
    func location(of host: Host) -> Location {
        .key(decide(host).location ?? policy.location)
    }

    func hasCleartextURL(to host: Host) -> Bool {
        bundle.evidence.hosts.contains { named in named.host == host && named.references.contains(where: \.isCleartext)
        }
    }
}

import Bundles
import Hosts
import RuleEngine
import Strings
import Support
import TransportPolicy

func checkHostsOutsideOptIn(_ context: EndpointContext) -> [Observation] {
    guard let key = context.policy.optOut, !context.optIns.isEmpty else { return [] }
    let listedDomains = Set(context.entries.compactMap(\.pattern.domain))

    /// Subdomains of a domain exception are reported by `unprotected-subdomain` instead.
    func isOutside(_ endpoint: HostReference) -> Bool {
        let host = endpoint.host
        return !host.isPrivate && context.isOutsideEntries(host) && listedDomains.isDisjoint(with: host.ancestors)
    }

    let outside = context.evidence.endpoints.filter(isOutside).sorted(descendingBy: \.urlContext)
    guard let surest = outside.first else { return [] }
    let verb = outside.allSatisfy(\.wasRecorded) ? "requested" : "has"
    let observation = Observation(
        location: .key(key.location),
        message: """
            The app \(verb) URLs to \(outside.count.counting("host")) that ATS does not protect, because it is on only \
            for the domains in NSExceptionDomains: \(outside.map(\.host.name).listed()).
            """,
        confidence: surest.confidence,
        evidence: outside.map(\.evidenceItem),
        grounds: Permission.granted(by: .arbitraryLoads))
    return [observation]
}

import Bundles
import Hosts
import RuleEngine
import Strings
import Support
import TransportPolicy

func checkUnprotectedSubdomain(_ context: EndpointContext) -> [Observation] {
    let optInsByDomain = context.optInsWithOpenSubdomains.keyed(by: \.pattern.domain)
    guard !optInsByDomain.isEmpty else { return [] }
    return context.evidence.hosts.compactMap { named in
        let host = named.host
        guard context.isOutsideEntries(host),
            let optIn = host.ancestors.lazy.compactMap({ domain in optInsByDomain[domain] }).first,
            let surest = named.references.max(by: \.urlContext)
        else { return nil }
        let cause = FindingKey(rule: "opt-in-excludes-subdomains", subject: optIn.key)
        let verb = surest.wasRecorded ? surest.verb : "names"
        return Observation(
            subject: host.name,
            location: .key(optIn.location),
            message: """
                The app \(verb) \(name: host), which ATS does not protect: the entry that turns ATS on for \
                \(optIn.key) does not include subdomains.
                """,
            confidence: surest.confidence,
            fix: "Set \(Key.subdomains) to true in the entry for \(optIn.key).",
            evidence: ([surest] + named.references).map(\.evidenceItem).uniqued(),
            grounds: Permission.cleartext(to: [host], detailing: cause))
    }
}

import RuleEngine
import Strings
import TransportPolicy

func checkUnusedSubdomains(_ context: EndpointContext) -> [Observation] {
    guard context.sawAllCode else { return [] }
    let caveat = context.absenceCaveat
    return context.entries.compactMap { entry in
        let uses = context.uses(of: entry)
        guard entry.weakensPublicHosts, entry.includesSubdomains, !uses.isEmpty, !context.namesSubdomain(of: entry)
        else { return nil }
        var observation = Observation(
            entry: entry, setting: entry.subdomains,
            message: """
                The exception for \(name: entry.key) covers every subdomain, but the app names only \
                \(name: entry.key) itself. \(caveat)
                """,
            fix: "Remove \(Key.subdomains) from the domain exception for \(entry.key).")
        observation.confidence = .low
        observation.evidence = uses.map(\.best.evidenceItem)
        return observation
    }
}

import Hosts
import RuleEngine
import Strings
import Support
import TransportPolicy

func checkUnverifiedSubdomains(_ context: EndpointContext) -> [Observation] {
    guard !context.sawAllCode else { return [] }
    let hasContacts = context.evidence.hasContacts
    return context.entries.compactMap { entry in
        guard entry.weakensPublicHosts, entry.includesSubdomains, !entry.isOverbroad, !context.namesSubdomain(of: entry)
        else { return nil }
        var observation = Observation(
            entry: entry, setting: entry.subdomains,
            message: """
                The exception for \(name: entry.key) (\(entry.effectivePolicy.weakenings.listed())) covers every \
                subdomain. The code was not searched, so check whether the app uses any of them.
                """)

        let recorded = context.uses(of: entry).flatMap(\.references).filter(\.wasRecorded)
        if let use = recorded.first {
            observation.message = onlyTheDomain(of: entry, isShownBy: use)
            observation.evidence = [use.evidenceItem]
        } else if hasContacts {
            observation.message.append(
                "The App Privacy Report shows neither the domain nor a subdomain, but \(reportCaveat).")
        }
        return observation
    }
}

private let reportCaveat = "the report covers only seven days of use"

private func onlyTheDomain(of entry: ExceptionEntry, isShownBy use: HostReference) -> Message {
    let isFromReport = use.urlContext == .contacted
    let source = isFromReport ? "App Privacy Report" : "recorded traffic"
    let caveat = isFromReport ? reportCaveat : "a capture shows only the features that were used"
    return """
        The exception for \(name: entry.key) (\(entry.effectivePolicy.weakenings.listed())) covers every subdomain, \
        but the \(source) shows only \(name: entry.key) itself, and no subdomain. The code was not searched, and \
        \(caveat).
        """
}

import Hosts
import RuleEngine
import Support

func checkFirstPartyException(_ context: PolicyContext) -> [Observation] {
    context.entries.filter(\.isWeakening).compactMap { entry in
        guard let owned = context.settings.team.firstPartyDomains.first(where: entry.overlaps) else { return nil }
        return Observation(
            entry: entry,
            message: """
                The exception for \(entry.reach) allows \(entry.effectivePolicy.weakenings.listed()) under \
                \(name: owned), a domain that the team runs itself.
                """)
    }
}

extension ExceptionEntry {
    /// Whether the exception covers the domain or any of its subdomains.
    fileprivate func overlaps(_ domain: Host) -> Bool {
        if case .addresses(let range) = pattern.target { return domain.address.map(range.contains) == true }
        let written = pattern.domain ?? ""
        let name = written.hasSuffix(".") ? String(written.dropLast()) : written
        return Host(name).isWithin(domain.name) || (includesSubdomains && domain.isWithin(name))
    }
}

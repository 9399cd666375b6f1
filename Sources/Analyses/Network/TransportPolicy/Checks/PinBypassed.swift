import Bundles
import Hosts
import RuleEngine

func checkPinBypassed(_ context: PolicyContext) -> [Observation] {
    let exceptedByParent = Dictionary(grouping: context.entries.compactMap(\.pattern.host), by: \.ancestors.first)
    return context.policy.pins.working.compactMap { pin in
        guard let own = pin.pattern.host else { return nil }
        var pinnedHosts = [own]
        if pin.includesSubdomains {
            pinnedHosts += [Host(anySubdomainOf: own.name)] + exceptedByParent[own.name, default: []]
        }
        let openings = pinnedHosts.compactMap { host in Opening(of: host, in: context) }
        guard let first = openings.first else { return nil }

        let fix =
            if first.decision.entryKey == nil {
                "Add an empty entry for \(pin.key) to \(Key.exceptionDomains), which keeps ATS on for it."
            } else {
                "Stop allowing HTTP to \(first.host), or add an empty entry for it to \(Key.exceptionDomains)."
            }
        return Observation(
            subject: pin.key,
            location: .key(pin.location),
            message: """
                \(name: first.host) is pinned, but may be reached over plain HTTP (\(first.decision.sourcePhrase)), \
                where no pin is checked.
                """,
            confidence: Confidence(isCertain: first.decision.isCertain),
            fix: fix,
            grounds: Permission.cleartext(to: openings.map(\.host)))
    }
}

/// A host that may be reached over HTTP on some OS that enforces pins.
private struct Opening {
    let host: Host
    let decision: Decision

    init?(of host: Host, in context: PolicyContext) {
        let target = context.target
        let decisions = target.eras.map { os in context.decide(host, on: max(os, target.milestones.pins)) }
        guard let decision = decisions.first(where: \.effectivePolicy.cleartext) else { return nil }
        self.host = host
        self.decision = decision
    }
}

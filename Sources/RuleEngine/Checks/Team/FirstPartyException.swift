import Support

func checkFirstPartyException(_ context: RuleContext) -> [Observation] {
    context.entries.filter(\.isWeakening).compactMap { entry in
        let owned = context.team.firstPartyDomains.first { domain in
            entry.pattern.host?.isWithin(domain.name) == true
                || (entry.includesSubdomains && domain.isWithin(entry.pattern.domain ?? ""))
        }
        return owned.map {
            context.observe(
                entry,
                "The exception for \(entry.reach) allows \(entry.allowance.weakenings.listed()) under \($0), "
                    + "which the team itself runs.")
        }
    }
}

import RuleEngine

func checkOptInExcludesSubdomains(_ context: PolicyContext) -> [Observation] {
    context.optInsWithOpenSubdomains.map { entry in
        var observation = Observation(
            entry: entry,
            message: """
                ATS is turned on for \(name: entry.key) but not for its subdomains, so they may use plain HTTP, on \
                \(context.target.supportedSpan).
                """,
            fix: "Set \(Key.subdomains) to true in the entry for \(entry.key).")
        observation.grounds = Permission.cleartext(to: entry.sampleHosts)
        return observation
    }
}

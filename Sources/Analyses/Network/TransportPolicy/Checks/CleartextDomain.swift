import RuleEngine

func checkCleartextDomain(_ context: PolicyContext) -> [Observation] {
    context.entries.compactMap { entry in
        guard entry.isPublic, entry.effectivePolicy.cleartext, !entry.isOverbroad else { return nil }
        return Observation(
            entry: entry, setting: entry.insecureHTTP, aspect: .cleartext,
            message: "A domain exception allows plain HTTP to \(entry.reach), on \(context.span(of: entry)).")
    }
}

import RuleEngine

func checkForwardSecrecyDisabled(_ context: PolicyContext) -> [Observation] {
    context.entries.compactMap { entry in
        guard entry.isPublic, !entry.effectivePolicy.forwardSecrecy else { return nil }
        return Observation(
            entry: entry, setting: entry.forwardSecrecy, aspect: .forwardSecrecy,
            message: "Ciphers without forward secrecy are accepted from \(entry.reach), on \(context.span(of: entry)).")
    }
}

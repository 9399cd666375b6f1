import RuleEngine

func checkForwardSecrecyDisabled(_ context: PolicyContext) -> [Observation] {
    context.entries.compactMap { entry in
        guard entry.isPublic, !entry.effectivePolicy.forwardSecrecy else { return nil }
        return Observation(
            entry: entry, setting: entry.forwardSecrecy, aspect: .forwardSecrecy,
            message: """
                A domain exception accepts ciphers without forward secrecy from \(entry.reach), on \
                \(context.span(of: entry)).
                """)
    }
}

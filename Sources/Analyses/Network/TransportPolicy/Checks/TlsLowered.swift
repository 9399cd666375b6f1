import RuleEngine

func checkTlsLowered(_ context: PolicyContext) -> [Observation] {
    context.entries.compactMap { entry in
        let floor = entry.effectivePolicy.tlsFloor
        guard entry.isPublic, floor < .tls12 else { return nil }
        return Observation(
            entry: entry, setting: entry.minimumTLS, aspect: .tls,
            message:
                "A domain exception accepts TLS \(floor.rawValue) from \(entry.reach), on \(context.span(of: entry)).")
    }
}

import RuleEngine
import Support

func checkPrivateHostException(_ context: PolicyContext) -> [Observation] {
    context.entries.compactMap { entry in
        guard entry.isWeakening, entry.isPrivate else { return nil }
        let effectivePolicy = entry.effectivePolicy
        var observation = Observation(
            entry: entry,
            message:
                """
                The domain exception for \(entry.reach) allows \(effectivePolicy.weakenings.listed()). It covers no \
                public host.
                """)
        observation.needsReview = effectivePolicy.cleartext || effectivePolicy.tlsFloor < .tls12
        if effectivePolicy.cleartext { observation.topics.insert(.cleartext) }
        if effectivePolicy.tlsFloor < .tls12 || !effectivePolicy.forwardSecrecy { observation.topics.insert(.weakTls) }
        return observation
    }
}

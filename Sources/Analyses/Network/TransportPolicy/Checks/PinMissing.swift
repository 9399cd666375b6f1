import Bundles
import Hosts
import RuleEngine

func checkPinMissing(_ context: PolicyContext) -> [Observation] {
    guard context.isMainApp else { return [] }
    let trustKit = TrustKitConfiguration(in: context.bundle.plist.document)
    return context.settings.team.requiredPins.compactMap { host in
        if context.decide(host).isPinned || trustKit.enforcesPins(for: host, on: context.settings.today) { return nil }
        return Observation(
            subject: host.name,
            location: .key(context.policy.location),
            message: """
                \(name: host) must be pinned, but has no working pin in \(Key.pinnedDomains) or TrustKit's \
                configuration. The scan cannot see pins that are made in code, so test the host with a proxy.
                """)
    }
}

import Bundles
import Plist
import RuleEngine

func checkPolicyOverride(_ context: PolicyContext) -> [Observation] {
    context.bundle.policy.variants.compactMap { variant in
        let hasOwnDictionary = !variant.location.steps.isEmpty
        guard let override = variant.override, hasOwnDictionary else { return nil }
        return Observation(
            subject: override,
            location: .key(variant.location),
            message: """
                \(name: override) has its own ATS policy, which replaces the main one on the devices that it applies \
                to. Each policy was audited.
                """,
            grounds: Permission.nothing)
    }
}

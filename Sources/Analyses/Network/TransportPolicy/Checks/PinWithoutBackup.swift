import Bundles
import Plist
import RuleEngine

func checkPinWithoutBackup(_ context: PolicyContext) -> [Observation] {
    context.policy.pins.working.compactMap { pin in
        guard let list = pin.lists.first(where: { list in list.digests.count == 1 }) else { return nil }
        return Observation(
            subject: pin.key,
            location: .key(list.location),
            message: """
                \(list.location.key) for \(name: pin.key) has only one usable digest, so the app would lose access if \
                that key changed.
                """,
            grounds: Permission.nothing)
    }
}

import Bundles
import Plist
import RuleEngine

func checkAtsDisabledOnLegacyOs(_ context: PolicyContext) -> [Observation] {
    let target = context.target
    let fineGrainedKeys = target.milestones.fineGrainedKeys
    guard let key = context.policy.arbitraryLoads.ifTrue, let canceller = context.policy.cancellers.first,
        target.oldestOS < fineGrainedKeys
    else { return [] }
    let message: Message = """
        ATS is off on \(target.span(from: target.oldestOS, before: fineGrainedKeys)), which the app still supports. \
        From \(target.platform) \(fineGrainedKeys.short), \(canceller.key) makes the system ignore \
        \(Key.arbitraryLoads).
        """
    return [Observation(key: key, granting: .arbitraryLoads, message: message)]
}

import Plist
import RuleEngine

func checkArbitraryLoadsIgnored(_ context: PolicyContext) -> [Observation] {
    let target = context.target
    guard let key = context.policy.arbitraryLoads.ifTrue, let canceller = context.policy.cancellers.first,
        target.oldestOS >= target.milestones.fineGrainedKeys
    else { return [] }
    let message: Message = """
        \(Key.arbitraryLoads) has no effect on \(target.supportedSpan), because \(canceller.key) is present. \
        Removing that key would turn ATS off.
        """
    return [Observation(key: key, granting: .arbitraryLoads, message: message)]
}

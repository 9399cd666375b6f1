import Bundles
import Hosts
import RuleEngine

func checkAtsDisabled(_ context: PolicyContext) -> [Observation] {
    guard let key = context.policy.optOut else { return [] }
    let decision = context.decide(.unlisted)
    let hosts = context.entries.allSatisfy(\.isDead) ? "every host" : "every host that has no domain exception"
    let message: Message = """
        ATS is off on \(context.target.supportedSpan): \(Key.arbitraryLoads) allows plain HTTP and weak TLS to \(hosts).
        """
    let observation = Observation(
        location: .key(key.location),
        message: message.appending(decision.uncertaintySentences),
        confidence: Confidence(isCertain: key.isCertain && decision.isCertain),
        grounds: Permission.granted(by: .arbitraryLoads))
    return [observation]
}

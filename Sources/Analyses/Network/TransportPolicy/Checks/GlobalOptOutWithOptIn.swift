import Bundles
import Hosts
import RuleEngine
import Support

func checkGlobalOptOutWithOptIn(_ context: PolicyContext) -> [Observation] {
    let optIns = context.optIns
    guard let key = context.policy.optOut, !optIns.isEmpty else { return [] }
    let observation = Observation(
        location: .key(key.location),
        message: """
            ATS protects only \(optIns.map(\.reach.text).listed()), on \(context.target.supportedSpan). \
            \(Key.arbitraryLoads) allows plain HTTP and weak TLS to every other host.
            """,
        confidence: Confidence(isCertain: context.decide(.unlisted).isCertain),
        grounds: Permission.granted(by: .arbitraryLoads))
    return [observation]
}

import Bundles
import RuleEngine

func checkAtsDisabledByOldSdk(_ context: PolicyContext) -> [Observation] {
    guard context.target.sdkPredatesATS, let sdk = context.target.sdk else { return [] }
    let observation = Observation(
        location: context.bundle.sdkSource ?? .key(context.policy.location),
        message: """
            ATS is off on every OS, whatever Info.plist says: the app was built with the \
            \(context.target.platform) \(sdk) SDK, which is older than ATS.
            """,
        grounds: Permission.granted(by: .sdkPredatesATS))
    return [observation]
}

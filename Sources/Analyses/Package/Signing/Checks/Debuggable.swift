import RuleEngine

func checkDebuggable(_ context: SigningContext) -> [Observation] {
    guard context.signing.code.entitlements.allowDebugging else { return [] }
    return [
        context.observation(
            "The app is signed with the entitlement get-task-allow, so a debugger can attach to the app.")
    ]
}

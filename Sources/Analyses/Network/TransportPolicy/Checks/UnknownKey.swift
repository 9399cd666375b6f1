import RuleEngine

func checkUnknownKey(_ context: PolicyContext) -> [Observation] {
    context.issues(.unknownKey)
}

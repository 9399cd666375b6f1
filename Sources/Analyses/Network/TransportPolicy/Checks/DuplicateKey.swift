import RuleEngine

func checkDuplicateKey(_ context: PolicyContext) -> [Observation] {
    context.issues(.duplicateKey)
}

import RuleEngine

func checkInvalidValue(_ context: PolicyContext) -> [Observation] {
    context.issues(.invalidValue)
}

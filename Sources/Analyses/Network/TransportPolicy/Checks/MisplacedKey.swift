import RuleEngine

func checkMisplacedKey(_ context: PolicyContext) -> [Observation] {
    context.issues(.misplacedKey)
}

import RuleEngine

func checkCodeModified(_ context: SigningContext) -> [Observation] {
    context.signing.modifications.observations("The code does not match its signature.")
}

import RuleEngine

func checkSignerUntrusted(_ context: SigningContext) -> [Observation] {
    context.signing.distrust.observations("A signature is invalid, or was not made with a certificate from Apple.")
}

import RuleEngine

func checkCodeUnsigned(_ context: SigningContext) -> [Observation] {
    let code = context.signing.code
    guard code.lacksCertificate else {
        return context.signing.unsignedLibraries.observations("The app is signed, but a library in it is not.")
    }
    let state = code.isSigned ? "has parts that are not signed with a certificate" : "has no signature"
    return [context.observation("The executable \(state), so nothing proves who built it or that it is unchanged.")]
}

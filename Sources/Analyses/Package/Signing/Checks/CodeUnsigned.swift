import RuleEngine

func checkCodeUnsigned(_ context: SigningContext) -> [Observation] {
    let code = context.signing.code
    guard code.lacksCertificate else {
        return context.signing.unsignedLibraries.observations("The app is signed, but a library in it is not.")
    }
    let state = code.isSigned ? "is not wholly signed with a certificate" : "has no signature"
    return [context.observation("The executable \(state), so nothing shows who made it or that it is unchanged.")]
}

import RuleEngine

/// iOS 15 and later reject a signature whose code directories are all older than this version.
private let oldestCurrentVersion = 0x20400

func checkSignatureOutdated(_ context: SigningContext) -> [Observation] {
    let code = context.signing.code
    guard !code.lacksCertificate, (1..<oldestCurrentVersion).contains(code.newestVersion) else { return [] }
    let version = String(code.newestVersion, radix: 16)
    return [context.observation("The signature's newest code directory has version 0x\(version), below 0x20400.")]
}

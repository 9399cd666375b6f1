import Bundles
import CodeSigning
import Redaction
import RuleEngine
import Support

func checkProfileMismatch(_ context: SigningContext) -> [Observation] {
    let foreign = context.signing.foreignLibraries
    let foreignSentence: Message = "A library and the app are signed by different teams."
    let ungranted = ungrantedByProfile(context)
    guard !ungranted.isEmpty else { return foreign.observations(foreignSentence) }

    var message: Message = "The provisioning profile does not cover \(ungranted.listed(conjunction: "or"))."
    if !foreign.isEmpty { message.append(foreignSentence) }
    let place = Location.file(context.signing.profileFile)
    let evidence = ungranted.map { text in Evidence.symbol(text, at: place) } + foreign.map(\.evidence)
    return [Observation(location: place, message: message, evidence: evidence)]
}

private let maxKeyLength = 120

private func ungrantedByProfile(_ context: SigningContext) -> [String] {
    let code = context.signing.code
    guard let profile = context.signing.profile, !code.lacksCertificate else { return [] }
    var ungranted: [String] = []
    if let identifier = context.bundle.identifier, !profile.covers(bundleIdentifier: identifier) {
        ungranted.append("the bundle's identifier")
    }
    // The store signs again with its own certificate.
    if !code.signers.allSatisfy({ signer in signer.kind == .store || profile.certificates.contains(signer.fingerprint) }
    ) {
        ungranted.append("the signing certificate")
    }
    let keys = profile.ungranted(among: code.entitlements, isForMac: context.bundle.target.platform == .macOS)
    return ungranted + keys.map { key in key.truncated(to: maxKeyLength) }
}

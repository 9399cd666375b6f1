import Bundles
import CodeSigning
import RuleEngine
import Support

func checkProfileMismatch(_ context: SigningContext) -> [Observation] {
    let signing = context.signing
    guard let profile = signing.profile, !signing.code.lacksCertificate else { return [] }

    var ungranted: [String] = []
    if let identifier = context.bundle.identifier, !profile.covers(bundleIdentifier: identifier) {
        ungranted.append("the bundle's identifier")
    }
    if !signing.code.signers.allSatisfy({ signer in profile.certificates.contains(signer.fingerprint) }) {
        ungranted.append("the signing certificate")
    }
    let keys = profile.ungranted(among: signing.code.entitlements, isForMac: context.bundle.target.platform == .macOS)
    ungranted += keys.map { key in key.truncated(to: maxKeyLength) }
    guard !ungranted.isEmpty else { return [] }

    let place = Location.file(signing.profileFile)
    let observation = Observation(
        location: place, message: "The profile does not grant \(ungranted.listed(conjunction: "or")).",
        evidence: ungranted.map { text in .symbol(text, at: place) })
    return [observation]
}

private let maxKeyLength = 120

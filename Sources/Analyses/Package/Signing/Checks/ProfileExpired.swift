import Bundles
import CodeSigning
import RuleEngine
import Support

func checkProfileExpired(_ context: SigningContext) -> [Observation] {
    let signing = context.signing
    // The App Store's signature stays valid for as long as the app is installed.
    guard signing.distribution != .storeDownload else { return [] }

    var expired: [String] = []
    if let day = signing.profile?.expiry, day < context.today {
        expired.append("the provisioning profile expired on \(day)")
    }
    if let day = signing.code.signers.map(\.expiry).min(), day < context.today {
        expired.append("the signing certificate expired on \(day)")
    }
    guard !expired.isEmpty else { return [] }
    return [
        Observation(
            location: .file(signing.profileFile), message: "The app's signing is no longer valid: \(expired.listed()).")
    ]
}

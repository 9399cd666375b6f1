import Cryptography
import Support

/// What Apple's trust policies, in SecPolicy.c, make of a certificate that has signed code.
extension Signer {
    /// The extensions that mark the certificates with which Apple signs what users download: the App Store's for iOS,
    /// VPN apps, macOS, tvOS and visionOS, and TestFlight's.
    private static let storeMarkers = ["3", "6", "9", "24", "24.1", "36", "36.1", "25.1"].map { ending in
        "1.2.840.113635.100.6.1." + ending
    }
    /// Marks the certificate with which Apple signs its own software.
    private static let softwareMarker = "1.2.840.113635.100.6.22"

    /// A marker counts only if the chain leads to Apple, since anyone can write one.
    init(_ leaf: SigningCertificate, leadsToApple: Bool) {
        let kind: Kind
        if leadsToApple, Self.storeMarkers.contains(where: leaf.hasExtension) {
            kind = .store
        } else if leadsToApple, leaf.hasExtension(Self.softwareMarker) || leaf.commonName == "Software Signing" {
            kind = .apple
        } else {
            kind = .developer
        }
        let maySignCode =
            switch leaf.codeSigningUsage {
            case .stated: true
            // Only the store's policies take a certificate without the usage. A chain that does not lead to Apple is
            // reported for that.
            case .unstated, .implied: kind == .store || !leadsToApple
            case .excluded: false
            }
        self.init(
            fingerprint: SHA256.digest(of: leaf.der), expiry: Day(unixTime: leaf.notAfter), kind: kind,
            team: leadsToApple && kind == .developer ? leaf.organizationalUnit : nil, maySignCode: maySignCode)
    }
}

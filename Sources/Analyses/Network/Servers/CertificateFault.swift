/// A way in which a served chain fails Apple's trust policy.
package enum CertificateFault: Sendable, CustomStringConvertible {
    case leafKey(ServerReading.Certificate)
    case issuerKey(ServerReading.Certificate)
    case signatureHash(String)
    case lifetime(days: Int, limit: Int, onlyUnderSystemRoot: Bool)
    case leafUsage(onlyUnderSystemRoot: Bool)
    case issuerUsage(ServerReading.Certificate)
    case trust(failure: String)

    /// Whether the fault might not occur on a device, whose trusted roots differ from this machine's.
    var dependsOnRoots: Bool {
        switch self {
        case .leafKey, .issuerKey, .signatureHash: false
        case .lifetime(_, _, let onlyUnderSystemRoot), .leafUsage(let onlyUnderSystemRoot): onlyUnderSystemRoot
        case .issuerUsage, .trust: true
        }
    }

    package var description: String {
        switch self {
        case .leafKey(let leaf): "its \(leaf.keyType) key \(Self.weakness(ofKeyIn: leaf))"
        case .issuerKey(let issuer):
            "the \(issuer.keyType) key of its issuer \(issuer.subject) \(Self.weakness(ofKeyIn: issuer))"
        case .signatureHash(let hash): "its chain is signed with \(hash)"
        case .lifetime(let days, let limit, _): "its certificate is valid for \(days) days (the limit is \(limit))"
        case .leafUsage: "its certificate lacks the serverAuth usage"
        case .issuerUsage(let issuer): "its issuer \(issuer.subject) lacks the serverAuth usage"
        case .trust(let failure): "its certificate is not trusted (\(failure))"
        }
    }

    private static func weakness(ofKeyIn certificate: ServerReading.Certificate) -> String {
        certificate.minKeyLength == nil ? "is neither RSA nor EC" : "has only \(certificate.keyBits) bits"
    }
}

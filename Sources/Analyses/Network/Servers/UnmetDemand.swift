import TransportPolicy

/// A requirement of default ATS that a server does not meet.
package enum UnmetDemand: Sendable, CustomStringConvertible {
    case https
    case version(newest: TLSVersion)
    case forwardSecretSuite
    case certificate(CertificateFault)

    /// Whether the requirement might be met on a device, whose trusted roots differ from this machine's.
    var dependsOnRoots: Bool {
        guard case .certificate(let fault) = self else { return false }
        return fault.dependsOnRoots
    }

    package var description: String {
        switch self {
        case .https: "it does not serve HTTPS"
        case .version(let newest): "its newest version is TLS \(newest.rawValue)"
        case .forwardSecretSuite: "it has none of the forward-secret suites that ATS offers"
        case .certificate(let fault): fault.description
        }
    }
}

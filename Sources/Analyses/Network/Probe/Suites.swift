import Networking
import Servers
import TransportPolicy

/// The cipher suites in each `SuiteKind`, by their OpenSSL names.
enum Suites {
    typealias Kind = ServerReading.SuiteKind

    /// What ATS offers below TLS 1.3.
    private static let standard = [
        "ECDHE-ECDSA-AES256-GCM-SHA384",
        "ECDHE-ECDSA-AES128-GCM-SHA256",
        "ECDHE-ECDSA-CHACHA20-POLY1305",
        "ECDHE-ECDSA-AES256-SHA",
        "ECDHE-ECDSA-AES128-SHA",
        "ECDHE-RSA-AES256-GCM-SHA384",
        "ECDHE-RSA-AES128-GCM-SHA256",
        "ECDHE-RSA-CHACHA20-POLY1305",
        "ECDHE-RSA-AES256-SHA",
        "ECDHE-RSA-AES128-SHA",
    ]
    /// What ATS adds when forward secrecy is not required.
    private static let rsa = ["AES256-GCM-SHA384", "AES128-GCM-SHA256", "AES256-SHA", "AES128-SHA"]

    // OpenSSL's suite families, grouped by key exchange. They include the suites above.
    private static let allForwardSecret = ["kECDHE", "kDHE"]
    private static let allStatic = ["kRSA"]

    /// Families without a certificate or encryption, or that need a shared key.
    private static let neverOffered = ["aNULL", "eNULL", "PSK"]

    /// What ATS offers in TLS 1.2 under NIAP's package.
    static let niap = standard.filter { name in name.contains("-GCM-") }

    /// The kinds of suite that a TLS version supports. All TLS 1.3 suites count as `.standard`.
    static func kinds(in version: TLSVersion) -> [Kind] {
        version == .tls13 ? [.standard] : Kind.allCases
    }

    /// Selects exactly the suites of these kinds.
    static func selection(of kinds: [Kind]) -> SuiteSelection {
        var excluded: [String] = []
        if !kinds.contains(.standard) {
            excluded += standard
        }
        if !kinds.contains(.rsa) {
            excluded += rsa
        }
        return SuiteSelection(including: kinds.flatMap(names), excluding: excluded + neverOffered)
    }

    /// The kind of the suite that a server chose.
    static func kind(chosenIn handshake: TLSHandshake, version: TLSVersion) -> Kind {
        if version == .tls13 || standard.contains(handshake.suite) { return .standard }
        if rsa.contains(handshake.suite) { return .rsa }
        return handshake.usesRSAKeyExchange ? .otherStatic : .otherForwardSecret
    }

    private static func names(of kind: Kind) -> [String] {
        switch kind {
        case .standard: standard
        case .rsa: rsa
        case .otherForwardSecret: allForwardSecret
        case .otherStatic: allStatic
        }
    }
}

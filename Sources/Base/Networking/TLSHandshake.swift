import CheckedBytes
import Cryptography

/// What a server showed in one TLS handshake.
package struct TLSHandshake: Sendable {
    /// OpenSSL's name of the cipher suite that the server chose.
    package let suite: String
    /// Whether the suite encrypts its secret to the server's RSA key, and so has no forward secrecy.
    package let usesRSAKeyExchange: Bool
    /// Whether the server turned down the extension of RFC 7627. False if the handshake ended too early to tell.
    package let lacksExtendedMasterSecret: Bool
    /// Why the chain does not verify for the host. Nil if it does.
    package let trustFailure: String?
    /// The certificates in DER. Parsing is slow, so it is deferred to `chain()`.
    let encodedChain: [Bytes]

    /// Leaf first, and never empty. A chain that verifies ends with the trusted certificate; any other is as served.
    package func chain() throws(NetworkError) -> [Certificate] {
        try encodedChain.map { der throws(NetworkError) in
            guard let certificate = Certificate(der: der) else { throw .unreadableCertificate }
            return certificate
        }
    }
}

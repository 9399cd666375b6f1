import COpenSSL
import Cryptography
import Files
import Hosts
import Support

/// Makes single TLS handshakes in order to see what a server accepts.
///
/// Never use it to send data: it accepts old versions, weak keys and chains that do not verify, and only reports them.
package final class TLSClient: @unchecked Sendable {
    /// A version of TLS that can be offered.
    package enum Version: String, Sendable {
        case tls10 = "1.0"
        case tls11 = "1.1"
        case tls12 = "1.2"
        case tls13 = "1.3"
    }

    /// OpenSSL negotiates old versions and weak keys only at security level 0. Weak keys also pass verification at that
    /// level, so the caller must check them.
    static let securityLevel: Int32 = 0

    /// Where Debian, Fedora and macOS keep their trusted certificates.
    private static let systemBundles = [
        "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem",
    ]

    /// The first byte of a TLS record.
    private enum RecordType {
        static let alert: UInt8 = 0x15
        static let handshake: UInt8 = 0x16
    }

    /// Whether the client trusts the system's roots rather than those in a CA file.
    package let trustsSystemRoots: Bool

    /// Not changed after `init`, which is what OpenSSL needs in order to share it between threads.
    private let context: OpaquePointer

    /// Trusts the PEM certificates in `caFile`, or else the system's.
    package init(caFile: Path?) throws(InputError) {
        OpenSSL.start()
        guard let context = SSL_CTX_new(TLS_client_method()) else { throw InputError("OpenSSL could not start") }
        self.context = context
        trustsSystemRoots = caFile == nil

        SSL_CTX_set_security_level(context, Self.securityLevel)
        shim_allow_legacy_servers(context)
        // A trusted certificate ends a chain even if it is not a root.
        X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context), UInt(X509_V_FLAG_PARTIAL_CHAIN))
        // The caller checks what a certificate may be used for, since other TLS clients' rules differ from OpenSSL's.
        SSL_CTX_set_purpose(context, X509_PURPOSE_ANY)

        guard let caFile else {
            trustSystemCertificates()
            return
        }
        guard trustCertificates(inFile: caFile) else {
            throw InputError("it cannot be read, or holds no PEM certificate", file: caFile.name)
        }
    }

    deinit {
        SSL_CTX_free(context)
    }

    /// Offers one version with some suites. Nil if the server declines.
    package func handshake(
        with host: Host, over connection: Connection, version: Version, suites: SuiteSelection
    ) throws(NetworkError) -> TLSHandshake? {
        let session = try TLSSession(context: context, host: host, version: version, suites: suites)
        var isFirstAnswer = true
        while true {
            let needsAnswer = session.advance()
            try connection.write(session.takeOutput())
            guard needsAnswer else { break }

            let answer = try connection.read()
            guard let firstByte = answer.first else { break }
            // Every TLS server starts with one of these records.
            if isFirstAnswer, firstByte != RecordType.handshake, firstByte != RecordType.alert {
                throw .notTLS
            }
            isFirstAnswer = false
            session.supplyInput(answer)
        }
        return session.result()
    }

    private func trustSystemCertificates() {
        SSL_CTX_set_default_verify_paths(context)
        // The default paths come from the machine that built OpenSSL, and may not exist on this machine.
        for path in Self.systemBundles {
            if trustCertificates(inFile: Path(path)) { return }
        }
    }

    /// False if the file cannot be read, or holds no certificate.
    private func trustCertificates(inFile path: Path) -> Bool {
        path.withCString { name in SSL_CTX_load_verify_file(context, name) } == 1
    }
}

import Cryptography
import Hosts
import TransportPolicy

/// What `probe` learnt of one server.
package struct ServerReading: Sendable {
    package enum SuiteKind: String, CaseIterable, Sendable {
        /// TLS 1.3, or one of the ECDHE suites that ATS offers.
        case standard
        /// One of the RSA suites that ATS adds when forward secrecy is not required.
        case rsa
        /// Suites that ATS does not offer, with and without forward secrecy.
        case otherForwardSecret, otherStatic

        package var isForwardSecret: Bool { self == .standard || self == .otherForwardSecret }
        var isOfferedByATS: Bool { self == .standard || self == .rsa }
    }

    /// A combination of TLS version and cipher suite that the server accepts.
    package struct Offer: Hashable, Sendable {
        package let version: TLSVersion
        package let kind: SuiteKind
        /// OpenSSL's name of a suite that was negotiated.
        package let suite: String

        package init(version: TLSVersion, kind: SuiteKind, suite: String) {
            self.version = version
            self.kind = kind
            self.suite = suite
        }

        var isWeak: Bool { version < .tls12 || !kind.isForwardSecret }
    }

    /// One certificate of the served chain.
    package struct Certificate: Sendable {
        package let subject: String
        /// "RSA", "EC", or OpenSSL's name of another kind.
        package let keyType: String
        package let keyBits: Int
        /// Nil if the signature is not checked, as on a root, or if its algorithm has no separate hash.
        package let signatureHash: String?
        /// The SHA-256 of its SubjectPublicKeyInfo, in base64.
        package let pin: String
        /// The start of its validity, in Unix time.
        package var notBefore = 0
        /// The end of its validity, in Unix time.
        package var notAfter = 0
        package var serverUsage = Cryptography.Certificate.Usage.stated

        package init(subject: String, keyType: String, keyBits: Int, signatureHash: String?, pin: String) {
            self.subject = subject
            self.keyType = keyType
            self.keyBits = keyBits
            self.signatureHash = signatureHash
            self.pin = pin
        }
    }

    /// The server's response to `GET /` over plain HTTP.
    package enum HTTPAnswer: String, Sendable {
        case served
        case redirectsToHTTPS = "redirects-to-https"
        case redirectsElsewhere = "redirects-elsewhere"
        case closed
        /// Nothing is known: the server may be slow, or a firewall may drop the packets.
        case timedOut = "timed-out"

        /// Whether the server answered in HTTP.
        package var isReply: Bool { self != .closed && self != .timedOut }
    }

    package let host: Host
    package let port: Int
    /// Empty where the host answers only over plain HTTP.
    package var offers: [Offer] = []
    /// Leaf first, up to the trusted root if there is one.
    package var chain: [Certificate] = []
    /// Why the chain does not verify for this host.
    package var trustFailure: String?
    /// Whether the chain verifies up to a system root, for which Apple has stricter requirements.
    package var hasSystemRoot = false
    /// Why the server would fail an app that requires NIAP's package for TLS, though it has a suite that ATS offers.
    package var niapShortfall: String?
    /// Nil if HTTP was not tried, as when the app does not allow it.
    package var http: HTTPAnswer?

    package init(host: Host, port: Int) {
        self.host = host
        self.port = port
    }

    package var name: String { host.name(onPort: port) }
}

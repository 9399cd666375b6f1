import CheckedBytes
import Cryptography
import Redaction
import Support

/// A key or a token that was found. It holds nothing from which the secret could be recovered.
struct Secret: Hashable, Sendable {
    enum Kind: Sendable {
        case key
        /// A key that may be protected by a password.
        case lockedKey
        case token
    }

    /// Enough to tell secrets apart.
    private static let shownDigestBytes = 6

    let kind: Kind
    /// Such as "RSA private key".
    let name: String
    /// The name and the start of a digest. Finding fingerprints depend on this, so neither part may change.
    let subject: String

    init(_ kind: Kind, name: String, digest: [UInt8]) {
        self.kind = kind
        self.name = name
        subject = "\(name) \(digest.prefix(Self.shownDigestBytes).hexadecimal)"
    }

    init(_ key: PrivateKey, in structure: PrivateKey.Structure) {
        if let algorithm = key.algorithm {
            self.init(.key, name: "\(algorithm) private key", digest: key.digest)
        } else {
            let name = structure == .pkcs12 ? "PKCS#12 store" : "encrypted private key"
            self.init(.lockedKey, name: name, digest: key.digest)
        }
    }

    init(_ token: VendorToken, in text: Bytes) {
        let unescaped = text.slice(token.range).filter { byte in byte != "\\" }
        self.init(.token, name: token.name, digest: SHA256.digest(of: Bytes(unescaped)))
    }
}

/// What the search learnt of one file.
struct FileSecrets: Sendable {
    /// The offset of each secret's first occurrence.
    var offsets: [Secret: Int] = [:]
    var isArchive = false
}

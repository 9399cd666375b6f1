import COpenSSL
import CheckedBytes
import Support

/// Facts about an X.509 certificate. Nothing here says whether it is to be trusted.
package struct Certificate: Hashable, Sendable {
    /// What the Extended Key Usage extension says about one purpose.
    package enum Usage: Sendable {
        /// The certificate has no such extension.
        case unstated
        /// The extension lists the purpose.
        case stated
        /// The extension lists only a substitute, such as anyExtendedKeyUsage.
        case implied
        case excluded
    }

    private static let secondsPerDay = 24 * 60 * 60
    /// The buffer size, including the terminating NUL. OpenSSL leaves out the parts of a name that do not fit.
    private static let subjectCapacity = 256

    /// As in `/O=Example/CN=example.com`, with bytes that are not printable ASCII escaped.
    package let subject: String
    /// "RSA", "EC", OpenSSL's name of another kind, or "unknown".
    package let keyType: String
    /// 0 for a key that OpenSSL cannot read.
    package let keyBits: Int
    /// OpenSSL's name for the hash in the issuer's signature, such as "SHA256". Nil if the signature algorithm has no
    /// separate hash.
    package let signatureHash: String?
    /// Whether it is a certificate authority that signed itself.
    package let isSelfSignedAuthority: Bool
    /// The start of its validity, in Unix time.
    package let notBefore: Int
    /// The end of its validity, in Unix time.
    package let notAfter: Int
    package let serverUsage: Usage
    /// The SHA-256 of its SubjectPublicKeyInfo, in Base64.
    package let pin: String

    /// Nil unless the bytes start with a certificate in DER.
    package init?(der: Bytes) {
        OpenSSL.start()
        let parsed = der.withUnsafeBytes { buffer in
            var cursor = buffer.baseAddress?.assumingMemoryBound(to: UInt8.self)
            return d2i_X509(nil, &cursor, buffer.count)
        }
        guard let x509 = parsed else { return nil }
        defer { X509_free(x509) }

        if let key = X509_get0_pubkey(x509) {
            keyType = EVP_PKEY_get0_type_name(key).map { name in String(cString: name) } ?? "unknown"
            keyBits = Int(EVP_PKEY_get_bits(key))
        } else {
            keyType = "unknown"
            keyBits = 0
        }
        subject = Self.subject(of: x509)
        signatureHash = Self.signatureHash(of: x509)
        isSelfSignedAuthority = Self.isSelfSigned(x509) && X509_check_ca(x509) != 0
        notBefore = Self.unixTime(of: X509_get0_notBefore(x509))
        notAfter = Self.unixTime(of: X509_get0_notAfter(x509))
        serverUsage = Self.usage(XKU_SSL_SERVER, impliedBy: XKU_ANYEKU | XKU_SGC, of: x509)
        pin = Base64.encode(SHA256.digest(of: Self.publicKeyInfo(of: x509)))
    }

    private static func subject(of x509: OpaquePointer) -> String {
        withUnsafeTemporaryAllocation(of: CChar.self, capacity: subjectCapacity) { buffer in
            let text = X509_NAME_oneline(X509_get_subject_name(x509), buffer.baseAddress, Int32(buffer.count))
            guard let text else { return "" }
            return String(cString: text)
        }
    }

    private static func signatureHash(of x509: OpaquePointer) -> String? {
        var hash: Int32 = NID_undef
        X509_get_signature_info(x509, &hash, nil, nil, nil)
        guard hash != NID_undef, let name = OBJ_nid2sn(hash) else { return nil }
        return String(cString: name)
    }

    /// Returns 0 for a malformed time. A chain with such a time never verifies.
    static func unixTime(of time: UnsafePointer<ASN1_TIME>?) -> Int {
        let epoch = ASN1_TIME_set(nil, 0)
        defer { ASN1_TIME_free(epoch) }
        var days: Int32 = 0
        var seconds: Int32 = 0
        guard ASN1_TIME_diff(&days, &seconds, epoch, time) == 1 else { return 0 }
        return Int(days) * secondsPerDay + Int(seconds)
    }

    static func usage(_ purpose: Int32, impliedBy substitutes: Int32, of x509: OpaquePointer) -> Usage {
        guard X509_get_extension_flags(x509) & UInt32(EXFLAG_XKUSAGE) != 0 else { return .unstated }
        let usages = X509_get_extended_key_usage(x509)
        if usages & UInt32(purpose) != 0 { return .stated }
        return usages & UInt32(substitutes) != 0 ? .implied : .excluded
    }

    private static func isSelfSigned(_ x509: OpaquePointer) -> Bool {
        X509_get_extension_flags(x509) & UInt32(EXFLAG_SS) != 0
    }

    /// The SubjectPublicKeyInfo in DER.
    private static func publicKeyInfo(of x509: OpaquePointer) -> Bytes {
        OpenSSL.encoding { output in i2d_X509_PUBKEY(X509_get_X509_PUBKEY(x509), output) }
    }
}

import COpenSSL
import CheckedBytes

/// An X.509 certificate for verifying signatures. It checks neither dates nor trust roots: the caller validates the
/// chain.
package final class SigningCertificate {
    /// The buffer size, including the terminating NUL.
    private static let nameCapacity = 256
    private static let maxCurveBits = 384
    private static let maxModulusBits = 4096

    package let der: Bytes
    private let x509: OpaquePointer

    /// Nil unless the bytes start with a certificate in DER.
    package init?(der: Bytes) {
        OpenSSL.start()
        let parsed = der.withUnsafeBytes { buffer in
            var cursor = buffer.baseAddress?.assumingMemoryBound(to: UInt8.self)
            return d2i_X509(nil, &cursor, buffer.count)
        }
        guard let parsed else { return nil }
        self.der = der
        x509 = parsed
    }

    deinit {
        X509_free(x509)
    }

    /// The common name may be a person's name, so use it only for comparisons and never in reports.
    package var commonName: String? { subjectField(NID_commonName) }

    /// In a developer's certificate from Apple, this is the team's id.
    package var organizationalUnit: String? { subjectField(NID_organizationalUnitName) }

    package var codeSigningUsage: Certificate.Usage {
        Certificate.usage(XKU_CODE_SIGN, impliedBy: XKU_ANYEKU, of: x509)
    }

    private func subjectField(_ identifier: Int32) -> String? {
        withUnsafeTemporaryAllocation(of: CChar.self, capacity: Self.nameCapacity) { buffer in
            let subject = X509_get_subject_name(x509)
            let length = X509_NAME_get_text_by_NID(subject, identifier, buffer.baseAddress, Int32(buffer.count))
            guard length >= 0, let start = buffer.baseAddress else { return nil }
            return String(cString: start)
        }
    }

    /// In Unix time.
    package var notAfter: Int { Certificate.unixTime(of: X509_get0_notAfter(x509)) }

    /// The public key, or nil if verifying with it would take many times as long as with any of Apple's keys.
    private var affordableKey: OpaquePointer? {
        guard let key = X509_get0_pubkey(x509) else { return nil }
        let bits = Int(EVP_PKEY_get_bits(key))
        if EVP_PKEY_is_a(key, "EC") == 1 { return bits <= Self.maxCurveBits ? key : nil }

        // This fails for an exponent of more than 64 bits.
        var exponent = 0
        let isPlainRSA = EVP_PKEY_is_a(key, "RSA") == 1 && EVP_PKEY_get_size_t_param(key, "e", &exponent) == 1
        return isPlainRSA && bits <= Self.maxModulusBits ? key : nil
    }

    /// `identifier` is an OID with dots.
    package func hasExtension(_ identifier: String) -> Bool {
        let object = OBJ_txt2obj(identifier, 1)
        defer { ASN1_OBJECT_free(object) }
        return X509_get_ext_by_OBJ(x509, object, -1) >= 0
    }

    package func namesAsIssuer(_ other: SigningCertificate) -> Bool {
        X509_NAME_cmp(X509_get_issuer_name(x509), X509_get_subject_name(other.x509)) == 0
    }

    /// Whether `issuer` is a certificate authority and has signed this certificate.
    package func isIssued(by issuer: SigningCertificate) -> Bool {
        defer { ERR_clear_error() }
        guard X509_check_ca(issuer.x509) == 1, let key = issuer.affordableKey else { return false }
        return X509_verify(x509, key) == 1
    }

    /// `publicKey` is a SubjectPublicKeyInfo in DER.
    package func isSigned(byKey publicKey: Bytes) -> Bool {
        defer { ERR_clear_error() }
        let key = publicKey.withUnsafeBytes { buffer in
            var cursor = buffer.baseAddress?.assumingMemoryBound(to: UInt8.self)
            return d2i_PUBKEY(nil, &cursor, buffer.count)
        }
        guard let key else { return false }
        defer { EVP_PKEY_free(key) }
        return X509_verify(x509, key) == 1
    }

    /// Whether this certificate's key made the signature.
    package func verifies(_ signature: Bytes, of message: Bytes, with algorithm: Digest.Algorithm) -> Bool {
        let context = EVP_MD_CTX_new()
        defer {
            EVP_MD_CTX_free(context)
            ERR_clear_error()
        }
        guard let key = affordableKey, EVP_DigestVerifyInit(context, nil, algorithm.method, nil, key) == 1
        else {
            return false
        }
        let signatureBytes = Array(signature)
        return message.withUnsafeBytes { buffer in
            let start = buffer.baseAddress?.assumingMemoryBound(to: UInt8.self)
            return EVP_DigestVerify(context, signatureBytes, signatureBytes.count, start, buffer.count) == 1
        }
    }
}

import COpenSSL
import CheckedBytes

/// Facts about a private key, or about a container for one. It keeps nothing of the key itself.
package struct PrivateKey: Sendable {
    /// The ASN.1 structure that holds it.
    package enum Structure: Sendable {
        /// PKCS#1 for RSA, SEC 1 for elliptic curves, and OpenSSL's own for DSA.
        case traditional
        case pkcs8, encryptedPKCS8, pkcs12
    }

    /// Loading a key of these types computes a modular exponentiation, which a crafted key can make last for minutes.
    private static let costlyAlgorithms = [NID_dsa, NID_dsa_2, NID_dhKeyAgreement, NID_dhpublicnumber]
    /// The largest curves take 72 bytes. OpenSSL multiplies by a longer scalar too, in time that grows with its length.
    private static let maxScalarSize: UInt8 = 73
    /// The version of an `ECPrivateKey`, and the tag of its scalar.
    private static let ecOpening: [UInt8] = [0x02, 0x01, 0x01, 0x04]

    /// OpenSSL's name for the algorithm, such as "RSA" or "EC". Nil for a password-protected container.
    package let algorithm: String?
    /// The SHA-256 of the public key, which is the same in every encoding. If the public key is not available, the
    /// SHA-256 of the whole structure.
    package let digest: [UInt8]
    /// How many bytes the structure takes.
    package let length: Int

    /// Nil unless the bytes start with that structure.
    package init?(der: Bytes, as structure: Structure) {
        OpenSSL.start()
        defer { ERR_clear_error() }
        let key: PrivateKey? =
            switch structure {
            case .traditional: Self.scalarSize(inEC: der) ?? 0 > Self.maxScalarSize ? nil : Self.loaded(from: der)
            case .pkcs8: Self.pkcs8(in: der)
            case .encryptedPKCS8: Self.encryptedPKCS8(in: der)
            case .pkcs12: Self.pkcs12(in: der)
            }
        guard let key else { return nil }
        self = key
    }

    private init(algorithm: String?, knownBy content: Bytes, length: Int) {
        self.algorithm = algorithm
        digest = SHA256.digest(of: content)
        self.length = length
    }

    /// The first byte of the scalar's length. Nil unless the bytes start as an `ECPrivateKey` does.
    private static func scalarSize(inEC der: Bytes) -> UInt8? {
        let content = der.slice(from: der.byte(at: 1) < 0x80 ? 2 : 2 + Int(der.byte(at: 1) - 0x80))
        return content.starts(with: ecOpening) ? content.byte(at: ecOpening.count) : nil
    }

    private static func loaded(from der: Bytes) -> PrivateKey? {
        guard let (key, encoding) = parse(der, with: { cursor, count in d2i_AutoPrivateKey(nil, cursor, count) }) else {
            return nil
        }
        defer { EVP_PKEY_free(key) }
        let publicKey = OpenSSL.encoding { output in i2d_PUBKEY(key, output) }
        let name = EVP_PKEY_get0_type_name(key).map { name in String(cString: name) }
        return PrivateKey(
            algorithm: name ?? "unknown", knownBy: publicKey.isEmpty ? encoding : publicKey, length: encoding.count)
    }

    private static func pkcs8(in der: Bytes) -> PrivateKey? {
        guard let (info, encoding) = parse(der, with: { cursor, count in d2i_PKCS8_PRIV_KEY_INFO(nil, cursor, count) })
        else { return nil }
        defer { PKCS8_PRIV_KEY_INFO_free(info) }
        var identifier: OpaquePointer?
        var start: UnsafePointer<UInt8>?
        var count: Int32 = 0
        PKCS8_pkey_get0(&identifier, &start, &count, nil, info)
        let algorithm = OBJ_obj2nid(identifier)
        if [NID_X9_62_id_ecPublicKey, NID_sm2].contains(algorithm) {
            let inner = Bytes(UnsafeBufferPointer(start: start, count: Int(count)))
            guard let size = scalarSize(inEC: inner), size <= maxScalarSize else { return nil }
        }
        guard costlyAlgorithms.contains(algorithm) else { return loaded(from: encoding) }
        return PrivateKey(algorithm: String(cString: OBJ_nid2sn(algorithm)), knownBy: encoding, length: encoding.count)
    }

    private static func encryptedPKCS8(in der: Bytes) -> PrivateKey? {
        guard let (info, encoding) = parse(der, with: { cursor, count in d2i_X509_SIG(nil, cursor, count) }) else {
            return nil
        }
        X509_SIG_free(info)
        return PrivateKey(algorithm: nil, knownBy: encoding, length: encoding.count)
    }

    private static func pkcs12(in der: Bytes) -> PrivateKey? {
        guard let (store, encoding) = parse(der, with: { cursor, count in d2i_PKCS12(nil, cursor, count) }) else {
            return nil
        }
        PKCS12_free(store)
        return PrivateKey(algorithm: nil, knownBy: encoding, length: encoding.count)
    }

    /// The object that one of OpenSSL's `d2i` functions decodes, and the bytes that the function consumed.
    private static func parse(
        _ der: Bytes, with decode: (UnsafeMutablePointer<UnsafePointer<UInt8>?>, Int) -> OpaquePointer?
    ) -> (OpaquePointer, Bytes)? {
        der.withUnsafeBytes { buffer in
            guard let start = buffer.baseAddress?.assumingMemoryBound(to: UInt8.self) else { return nil }
            var cursor: UnsafePointer<UInt8>? = start
            guard let value = decode(&cursor, buffer.count) else { return nil }
            return (value, der.slice(to: (cursor ?? start) - start))
        }
    }
}

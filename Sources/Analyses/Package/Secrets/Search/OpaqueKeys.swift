import CheckedBytes
import Cryptography

/// Recognises, by their layout, PEM keys that OpenSSL cannot parse.
extension Secret {
    static let openSSHMagic = "openssh-key-v1\0"
    static let cipherHeader: StaticString = "DEK-Info:"

    /// The minimum size of a key's secret part.
    private static let minKeySize = 48
    private static let lengthSize = 4
    /// The maximum distance from the `DEK-Info` header to the PEM label before it, and to the end of its own line.
    private static let headerReach = 128

    /// Parses an OpenSSH key. The magic is followed by the cipher, the KDF, the KDF's options, the number of keys, the
    /// public key and the secret part. Every field but the number of keys has a length prefix.
    init?(openSSH content: Bytes) {
        var offset = Self.openSSHMagic.utf8.count
        func field() -> Bytes? {
            guard let length = content.bigEndian(UInt32.self, at: offset) else { return nil }
            let start = offset + Self.lengthSize
            offset = start + Int(length)
            return offset <= content.count ? content.slice(from: start, to: offset) : nil
        }

        guard let cipher = field(), field() != nil, field() != nil else { return nil }
        offset += Self.lengthSize
        guard let publicKey = field(), let secretPart = field(), secretPart.count >= Self.minKeySize else {
            return nil
        }
        let kind: Kind = cipher.equals("none") ? .key : .lockedKey
        self.init(kind, name: "OpenSSH private key", digest: SHA256.digest(of: publicKey))
    }

    /// OpenSSL's older encryption, whose header, as in `DEK-Info: AES-128-CBC,0A1B…`, precedes bare ciphertext.
    init?(withCipherHeaderAt start: Int, in text: Bytes) {
        let header = text.slice(from: start, to: start + Self.headerReach)
        guard text.slice(from: start - Self.headerReach, to: start).contains("PRIVATE KEY-----"),
            let comma = header.firstIndex(of: UInt8(ascii: ","), from: 0)
        else { return nil }
        let vector = header.slice(from: comma + 1).prefix { byte in byte.hexValue != nil }
        var body = WrappedBase64(text, from: start + comma + 1 + vector.count)
        let ciphertext = body.decode(limit: Self.minKeySize)
        guard !vector.isEmpty, ciphertext.count == Self.minKeySize else { return nil }
        self.init(.lockedKey, name: "encrypted private key", digest: SHA256.digest(of: ciphertext))
    }
}

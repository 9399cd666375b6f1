import CheckedBytes
import Cryptography

/// Recognises, by their layout, keys that OpenSSL cannot parse.
extension Secret {
    static let openSSHMagic = "openssh-key-v1\0"
    static let openPGPLabel: StaticString = "PGP PRIVATE KEY BLOCK-----"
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

    /// After the label come optional headers, such as `Version:`, and then a secret-key packet in Base64.
    init?(openPGPAt offset: Int, in text: Bytes) {
        guard text.matches("BEGIN ", at: offset - "BEGIN ".utf8.count) else { return nil }
        let start = offset + Self.openPGPLabel.utf8CodeUnitCount
        // The packet's tag, in the old and the new format.
        let tags: Set<UInt8> = [0x94, 0x95, 0xC5]
        for first in start..<start + 2 * Self.headerReach where text.byte(at: first).isAny(of: "lx") {
            let followsBreak = !text.byte(at: first - 1).isAlphanumeric || text.byte(at: first - 2) == "\\"
            guard followsBreak, text.slice(from: first, to: first + 16).allSatisfy({ byte in !byte.isSpace }) else {
                continue
            }
            var body = WrappedBase64(text, from: first)
            let packet = body.decode(limit: Self.minKeySize)
            guard packet.count == Self.minKeySize, tags.contains(packet[0]) else { continue }
            self.init(.lockedKey, name: "PGP private key", digest: SHA256.digest(of: packet))
            return
        }
        return nil
    }

    /// A JKS or JCEKS file with a private key, which the OID of Sun's key protection gives away. A store of trusted
    /// certificates has none.
    init?(javaKeyStore file: Bytes) {
        let magics: [UInt32?] = [0xFEED_FEED, 0xCECE_CECE]
        guard magics.contains(file.bigEndian(UInt32.self, at: 0)),
            let key = file.firstIndex(of: Bytes([0x2B, 0x06, 0x01, 0x04, 0x01, 0x2A, 0x02]))
        else { return nil }
        let digest = SHA256.digest(of: file.slice(from: key, to: key + Self.headerReach))
        self.init(.lockedKey, name: "Java key store", digest: digest)
    }
}

import CheckedBytes
import Cryptography

/// The structure and size of a private key, predicted from the first bytes of its DER. This avoids calling OpenSSL on
/// certificates and on other data that only starts like a key.
struct KeyOutline {
    private enum Tag {
        static let integer: UInt8 = 0x02
        static let octets: UInt8 = 0x04
        static let identifier: UInt8 = 0x06
        static let sequence: UInt8 = 0x30
    }

    /// The number of bytes needed to recognise a key.
    static let headSize = 24
    /// No larger structure is read.
    static let largest = 256 * 1024
    /// The size of a sequence's tag and length.
    static let headerSizes = 2...5
    /// The size of an Ed25519 key, without its header.
    private static let minContentSize = 32
    /// This bit in a length's first byte means that more length bytes follow. On its own, it means an indefinite
    /// length.
    private static let longForm: UInt8 = 0x80

    /// The version that starts each structure, and the tag after it.
    static let openings: [(bytes: [UInt8], structure: PrivateKey.Structure)] = [
        ([Tag.integer, 1, 0, Tag.integer], .traditional),
        ([Tag.integer, 1, 1, Tag.integer], .traditional),
        ([Tag.integer, 1, 1, Tag.octets], .traditional),
        ([Tag.integer, 1, 0, Tag.sequence], .pkcs8),
        ([Tag.integer, 1, 1, Tag.sequence], .pkcs8),
        ([Tag.integer, 1, 3, Tag.sequence], .pkcs12),
    ]
    /// 1.2.840.113549.1, under which PKCS has its identifiers.
    private static let pkcs: [UInt8] = [0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D, 0x01]
    /// PKCS#5 and PKCS#12 name the ways to encrypt under a password.
    private static let passwordSchemes = [pkcs + [5], pkcs + [12, 1]]

    /// Every possible value of a key's first three bytes.
    static var starts: [[UInt8]] {
        let short = (UInt8(minContentSize)..<longForm).map { length in [Tag.sequence, length, Tag.integer] }
        let oneByte = (longForm...UInt8.max).map { length in [Tag.sequence, longForm + 1, length] }
        let twoBytes = (UInt8(1)..<longForm).map { high in [Tag.sequence, longForm + 2, high] }
        return short + oneByte + twoBytes + [[Tag.sequence, longForm, Tag.integer]]
    }

    /// The first four hexadecimal digits of the usual keys: RSA, the NIST curves and Ed25519.
    static let startsInHex = ["3082", "3081", "3077", "3074", "3041", "302e", "302E"]
    /// 1.2.840.10045.2.1, with its tag and length.
    private static let ecPublicKey = Bytes([0x06, 0x07, 0x2A, 0x86, 0x48, 0xCE, 0x3D, 0x02, 0x01])

    let structure: PrivateKey.Structure
    let isEllipticCurve: Bool
    let headerSize: Int
    /// The size including the header. It is `largest` for an indefinite length.
    let size: Int

    init?(_ head: Bytes) {
        guard head.byte(at: 0) == Tag.sequence, let headerSize = Self.headerSize(of: head),
            let structure = Self.structure(ofContent: head.slice(from: headerSize))
        else { return nil }
        self.structure = structure
        self.headerSize = headerSize
        isEllipticCurve =
            head.byte(at: headerSize + 3) == Tag.octets
            || head.slice(to: Self.headSize).firstIndex(of: Self.ecPublicKey) != nil

        if head.byte(at: 1) == Self.longForm {
            guard structure == .pkcs12 else { return nil }
            size = Self.largest
            return
        }
        let digits = head.slice(from: headerSize == 2 ? 1 : 2, to: headerSize)
        let length = digits.reduce(0) { length, byte in length << UInt8.bitWidth | Int(byte) }
        guard (Self.minContentSize...Self.largest).contains(length) else { return nil }
        size = headerSize + length
    }

    private static func headerSize(of value: Bytes) -> Int? {
        let first = value.byte(at: 1)
        let size = first < longForm ? 2 : 2 + Int(first - longForm)
        return headerSizes.contains(size) ? size : nil
    }

    private static func structure(ofContent content: Bytes) -> PrivateKey.Structure? {
        if let opening = openings.first(where: { opening in content.starts(with: opening.bytes) }) {
            guard opening.structure != .traditional else { return .traditional }
            // A version 1 certificate's serial number may look like a key's version, but is nested one sequence deeper.
            let algorithm = content.slice(from: opening.bytes.count - 1)
            return identifier(inSequence: algorithm) == nil ? nil : opening.structure
        }
        guard let scheme = identifier(inSequence: content) else { return nil }
        return passwordSchemes.contains { start in scheme.starts(with: start) } ? .encryptedPKCS8 : nil
    }

    /// The bytes from the start of the OID's content onwards, if the sequence begins with an OID.
    private static func identifier(inSequence value: Bytes) -> Bytes? {
        guard value.byte(at: 0) == Tag.sequence, let size = headerSize(of: value),
            value.byte(at: size) == Tag.identifier
        else { return nil }
        return value.slice(from: size + 2)
    }
}

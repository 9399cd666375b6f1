import CheckedBytes
import Cryptography
import Support

/// Recognises private keys that are written field by field: as a JSON Web Key, or in .NET's XML.
///
/// Such a key is known by its SubjectPublicKeyInfo, as one in PEM is, so that it keeps its fingerprint in any form.
extension Secret {
    /// The starts of a JWK's `kty` member, in JSON, in a string of JSON, and in a script.
    static let jwkAnchors = [#"kty""#, #"kty\"#, "kty'", "kty:"]
    static let xmlKeyAnchors = ["RSAKeyValue", "RSAParameters"]

    /// Enough for an RSA key of 8,192 bits.
    private static let reach = 8 * Int.kibibyte
    private static let minModulusSize = 48
    private static let minScalarSize = 28
    /// The DER that precedes the public point of each curve.
    private static let curves: [String: (algorithm: String, header: String)] = [
        "P-256": ("EC", "3059301306072a8648ce3d020106082a8648ce3d03010703420004"),
        "P-384": ("EC", "3076301006072a8648ce3d020106052b8104002203620004"),
        "P-521": ("EC", "30819b301006072a8648ce3d020106052b810400230381860004"),
        "secp256k1": ("EC", "3056301006072a8648ce3d020106052b8104000a03420004"),
        "Ed25519": ("ED25519", "302a300506032b6570032100"),
        "X25519": ("X25519", "302a300506032b656e032100"),
    ]
    private static let rsaAlgorithm = "300d06092a864886f70d0101010500"

    /// `offset` is that of the `kty` member.
    init?(jwkAround offset: Int, in text: Bytes) {
        let before = text.slice(from: offset - Self.reach, to: offset)
        guard let opening = before.lastIndex(of: "{") else { return nil }
        let rest = text.slice(from: offset - before.count + opening, to: offset + Self.reach)
        let members = Self.members(of: rest.slice(to: rest.firstIndex(of: "}") ?? 0))
        func number(_ key: String) -> [UInt8]? { members[key].flatMap(Base64.decode(urlSafe:)) }
        guard let secret = number("d"), secret.count >= Self.minScalarSize else { return nil }
        if members["kty"] == "RSA", let modulus = number("n"), let exponent = number("e") {
            self.init(rsaModulus: modulus, exponent: exponent)
        } else if let curve = members["crv"].flatMap({ name in Self.curves[name] }) {
            let point = number("x").map { x in Self.bytes(ofHex: curve.header) + x + (number("y") ?? []) }
            self.init(.key, name: "\(curve.algorithm) private key", digest: SHA256.digest(of: Bytes(point ?? secret)))
        } else {
            return nil
        }
    }

    /// `offset` is that of the root element's name.
    init?(xmlAt offset: Int, in text: Bytes) {
        var xml = text.slice(from: offset, to: offset + Self.reach).text
        for (escape, mark) in [
            ("&lt;", "<"), ("&gt;", ">"), (#"\u003C"#, "<"), (#"\u003E"#, ">"), (#"\u003c"#, "<"), (#"\u003e"#, ">"),
        ] {
            xml = xml.replacing(escape, with: mark)
        }
        let rest = Bytes(xml.utf8)
        // The root's end tag bounds the fields, so that a public key does not borrow those of the next one.
        guard !text.matches("/", at: offset - 1), let end = rest.firstIndex(of: "/RSA") else { return nil }
        func number(_ tag: StaticString) -> [UInt8]? {
            guard let start = rest.slice(to: end).firstIndex(of: tag) else { return nil }
            var digits = WrappedBase64(rest, from: start + tag.utf8CodeUnitCount)
            return Array(digits.decode(limit: Self.reach))
        }
        guard let modulus = number("<Modulus>"), let exponent = number("<Exponent>"),
            (number("<D>") ?? number("<P>") ?? []).count >= Self.minScalarSize
        else { return nil }
        self.init(rsaModulus: modulus, exponent: exponent)
    }

    private init?(rsaModulus modulus: [UInt8], exponent: [UInt8]) {
        guard modulus.count >= Self.minModulusSize else { return nil }
        let numbers = [modulus, exponent].flatMap { number in
            let digits = number.drop { byte in byte == 0 }
            return Self.der(0x02, ((digits.first ?? 0) >= 0x80 ? [0] : []) + digits)
        }
        let info = Self.der(0x30, Self.bytes(ofHex: Self.rsaAlgorithm) + Self.der(0x03, [0] + Self.der(0x30, numbers)))
        self.init(.key, name: "RSA private key", digest: SHA256.digest(of: Bytes(info)))
    }

    /// The members whose values are Base64URL or names. Quotes and their escapes are passed over.
    private static func members(of object: Bytes) -> [String: String] {
        var members: [String: String] = [:]
        let plain = object.text.replacing(#"\n"#, with: "").replacing(#"\t"#, with: "").replacing(#"\r"#, with: "")
        for member in plain.components(separatedBy: ",") {
            let words = member.utf8.split { byte in !byte.isAlphanumeric && !byte.isAny(of: "-_") }
            guard words.count == 2 else { continue }
            members[String(decoding: words[0], as: UTF8.self)] = String(decoding: words[1], as: UTF8.self)
        }
        return members
    }

    private static func der(_ tag: UInt8, _ content: [UInt8]) -> [UInt8] {
        let digits = [content.count >> 8, content.count & 0xFF].drop { digit in digit == 0 }.map(UInt8.init)
        return [tag] + (content.count < 0x80 ? [UInt8(content.count)] : [0x80 | UInt8(digits.count)] + digits) + content
    }

    private static func bytes(ofHex digits: String) -> [UInt8] { Bytes(digits.utf8).hexDecodedPrefix }
}

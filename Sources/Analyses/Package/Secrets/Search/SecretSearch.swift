import CheckedBytes
import Cryptography
import Redaction
import Support

/// Finds the keys and tokens in one run of bytes, in one pass.
///
/// A key is recognised by its own first bytes, raw or in Base64, so PEM labels are neither necessary nor sufficient.
struct SecretSearch {
    /// What a four-byte anchor may be the start of.
    private enum Lead: Sendable {
        case token(TokenMatcher)
        /// The version of a key in DER, which follows the header of its sequence.
        case version
        case base64Key
        case hexKey
        case jwk
        case xmlKey(root: Bytes)
        case openPGP
        case openSSH
        case cipherHeader
        /// A whole PEM file in Base64.
        case base64PEM
    }

    /// "-----BEGIN" and "openssh-key-v1" in Base64, without any digit that depends on the bytes after them.
    private static let pemInBase64: StaticString = "LS0tLS1CRUdJT"
    private static let openSSHInBase64: StaticString = "b3BlbnNzaC1rZXktdjEA"
    /// Enough for any key in PEM or in OpenSSH's form.
    private static let maxTextSize = 16 * Int.kibibyte

    private static let leads: AnchorSearch<Lead> = {
        var anchors: [(anchor: SearchAnchor, meaning: Lead)] = [
            (SearchAnchor(Bytes(literal: pemInBase64)), .base64PEM),
            (SearchAnchor(Bytes(literal: openSSHInBase64)), .openSSH),
            (SearchAnchor(Bytes(literal: Secret.cipherHeader)), .cipherHeader),
            (SearchAnchor(Bytes(literal: Secret.openPGPLabel)), .openPGP),
        ]
        anchors += TokenMatcher.all.map { anchor, matcher in (anchor, .token(matcher)) }
        anchors += Secret.jwkAnchors.map { start in (SearchAnchor(Bytes(start.utf8)), .jwk) }
        anchors += Secret.xmlKeyAnchors.map { root in (SearchAnchor(Bytes(root.utf8)), .xmlKey(root: Bytes(root.utf8)))
        }
        anchors += KeyOutline.startsInHex.map { start in (SearchAnchor(Bytes(start.utf8)), .hexKey) }
        for opening in KeyOutline.openings { anchors.append((SearchAnchor(Bytes(opening.bytes)), .version)) }
        for start in KeyOutline.starts { anchors.append((SearchAnchor(Bytes(Base64.encode(start).utf8)), .base64Key)) }
        return AnchorSearch(anchors)
    }()

    private let text: Bytes
    /// Whether the text may hold strings end to end.
    private let isPacked: Bool
    private let budget: Budget
    /// Whether `text` was decoded from a Base64 PEM file. Such files are decoded only one level deep.
    private let isDecoded: Bool
    private var found: [(secret: Secret, offset: Int)] = []
    /// The end of the last key or token. Anchors before it are skipped, since a key contains structures that look like keys.
    private var keyEnd = 0

    /// The bytes outside `owned` are only context.
    static func secrets(
        in text: Bytes, startingIn owned: Range<Int>, isPacked: Bool, budget: Budget, isDecoded: Bool = false
    ) -> [(secret: Secret, offset: Int)] {
        var search = SecretSearch(text: text, isPacked: isPacked, budget: budget, isDecoded: isDecoded)
        // An encrypted key has no version field and so no anchor. In raw DER, it is found only at the start of the
        // text.
        if owned.lowerBound == 0, let outline = KeyOutline(text) { search.readKey(outline, at: 0) }
        if owned.lowerBound == 0, let store = Secret(javaKeyStore: text) { search.found.append((store, 0)) }
        leads.forEachAnchor(in: text) { offset, lead in
            guard offset < owned.upperBound, budget.spend(on: .looking) else { return false }
            if offset >= max(owned.lowerBound, search.keyEnd) { search.follow(lead, at: offset) }
            return true
        }
        return search.found
    }

    private init(text: Bytes, isPacked: Bool, budget: Budget, isDecoded: Bool) {
        self.text = text
        self.isPacked = isPacked
        self.budget = budget
        self.isDecoded = isDecoded
    }

    private mutating func follow(_ lead: Lead, at offset: Int) {
        switch lead {
        case .token(let matcher):
            guard let token = matcher.token(at: offset, in: text, isPacked: isPacked), budget.spend(on: .examining)
            else { return }
            found.append((Secret(token, in: text), token.range.lowerBound))
            keyEnd = token.range.upperBound
        case .jwk:
            guard !text.byte(at: offset - 1).isAlphanumeric, budget.spend(on: .examining) else { return }
            if let secret = Secret(jwkAround: offset, in: text) { found.append((secret, offset)) }
        case .xmlKey(let root):
            guard text.slice(from: offset).starts(with: root), budget.spend(on: .examining) else { return }
            if let secret = Secret(xmlAt: offset, in: text) { found.append((secret, offset)) }
        case .openPGP:
            guard text.matches(Secret.openPGPLabel, at: offset), budget.spend(on: .examining) else { return }
            if let secret = Secret(openPGPAt: offset, in: text) { found.append((secret, offset)) }
        case .hexKey:
            guard let outline = KeyOutline(decodedHex(at: offset, limit: KeyOutline.headSize)) else { return }
            readKey(outline, at: offset) { search in search.decodedHex(at: offset, limit: outline.size) }
        case .version:
            for size in KeyOutline.headerSizes where size <= offset {
                guard let outline = KeyOutline(text.slice(from: offset - size)), outline.headerSize == size else {
                    continue
                }
                readKey(outline, at: offset - size)
            }
        case .base64Key:
            readBase64Key(at: offset)
        case .openSSH:
            guard let content = decoded(at: offset, startingWith: Self.openSSHInBase64) else { return }
            if let secret = Secret(openSSH: content) { found.append((secret, offset)) }
        case .cipherHeader:
            guard text.matches(Secret.cipherHeader, at: offset), budget.spend(on: .examining) else { return }
            if let secret = Secret(withCipherHeaderAt: offset, in: text) { found.append((secret, offset)) }
        case .base64PEM:
            guard !isDecoded, let pem = decoded(at: offset, startingWith: Self.pemInBase64) else { return }
            for inner in Self.secrets(
                in: pem, startingIn: pem.indices, isPacked: false, budget: budget, isDecoded: true)
            {
                found.append((inner.secret, offset))
            }
        }
    }

    private mutating func readKey(_ outline: KeyOutline, at start: Int) {
        readKey(outline, at: start) { search in search.text.slice(from: start, to: start + outline.size) }
    }

    private mutating func readBase64Key(at start: Int) {
        var head = WrappedBase64(text, from: start)
        guard let outline = KeyOutline(head.decode(limit: KeyOutline.headSize)) else { return }
        readKey(outline, at: start) { search in
            var whole = WrappedBase64(search.text, from: start)
            return whole.decode(limit: outline.size)
        }
    }

    private mutating func readKey(_ outline: KeyOutline, at start: Int, decode: (SecretSearch) -> Bytes) {
        guard budget.spend(on: outline.isEllipticCurve ? .loadingCurve : .examining),
            let key = PrivateKey(der: decode(self), as: outline.structure)
        else { return }
        found.append((Secret(key, in: outline.structure), start))
        // Use the DER length, although an encoding is longer: with an indefinite length, the decoder may have read past
        // the key's end.
        keyEnd = start + key.length
    }

    private func decodedHex(at offset: Int, limit: Int) -> Bytes {
        Bytes(text.slice(from: offset, to: offset + 2 * limit).hexDecodedPrefix)
    }

    private func decoded(at offset: Int, startingWith start: StaticString) -> Bytes? {
        guard text.matches(start, at: offset), budget.spend(on: .examining) else { return nil }
        var base64 = WrappedBase64(text, from: offset)
        return base64.decode(limit: Self.maxTextSize)
    }
}

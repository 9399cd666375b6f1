import CheckedBytes
import Support

/// The location of a vendor's secret token in a text. The `secret` rule and report masking use the same token forms.
package struct VendorToken: Sendable {
    /// The name of the token's form.
    package let name: String
    package let range: Range<Int>
    /// What follows the fixed prefix.
    let secretPart: Range<Int>
}

/// The token forms whose markers start with the same four bytes.
package struct TokenMatcher: Sendable {
    package static let all: [(anchor: SearchAnchor, meaning: TokenMatcher)] = {
        var formsByAnchor: [SearchAnchor: [TokenForm]] = [:]
        for form in TokenList.builtIn.forms {
            for anchor in form.anchors { formsByAnchor[anchor, default: []].append(form) }
        }
        return formsByAnchor.map { anchor, forms in (anchor, TokenMatcher(forms: forms)) }
    }()

    private let forms: [TokenForm]

    /// The token whose marker is at `offset`. `isPacked` says that the text may hold strings end to end, as compiled
    /// code and databases do, so that a token needs no delimiters.
    package func token(at offset: Int, in whole: Bytes, isPacked: Bool) -> VendorToken? {
        var withUnclearEnd: VendorToken?
        for form in forms where whole.slice(from: offset).starts(with: form.marker) {
            guard var token = form.match(at: offset, in: whole) else { continue }
            var text = whole
            // A string whose length is stored ends there, whatever follows.
            let storedEnd = whole.storedEnd(ofStringAt: token.range.lowerBound)
            if let storedEnd, let bounded = form.match(at: offset, in: whole.slice(to: storedEnd)) {
                (token, text) = (bounded, whole.slice(to: storedEnd))
            }
            guard !TokenList.builtIn.isHarmless(token, in: text) else { return nil }
            let context = TokenContext(token, of: form, in: text, hasStoredLength: text.count < whole.count)
            switch context.fit(isPacked: isPacked) {
            case .clear: return token
            case .unclearEnd: withUnclearEnd = withUnclearEnd ?? token
            case .none: continue
            }
        }
        return withUnclearEnd
    }
}

extension Bytes {
    /// Binary plists and similar formats pack strings end to end, each after a control byte and a length byte.
    fileprivate func storedEnd(ofStringAt offset: Int) -> Int? {
        let marker = byte(at: offset - 2)
        let followsControlByte = marker != 0 && marker < UInt8(ascii: " ") && !marker.isSpace
        return followsControlByte ? offset + Int(byte(at: offset - 1)) : endOfPlistString(around: offset)
    }

    /// The next object's marker looks like a letter. Nil unless the offset is in a string of at most 255 bytes.
    private func endOfPlistString(around offset: Int) -> Int? {
        guard starts(with: "bplist") else { return nil }
        let places = (offset - Int(UInt8.max)...offset).reversed()
        guard let start = places.first(where: { start in matches("_\u{10}", at: start - 3) }) else { return nil }
        let end = start + Int(byte(at: start - 1))
        return end > offset ? end : nil
    }
}

import CheckedBytes
import Support

/// The location of a vendor's secret token in a text. The `secret` rule and report masking use the same token forms.
package struct VendorToken: Sendable {
    /// The name of the token's `TokenForm`.
    package let name: String
    package let range: Range<Int>
    /// What follows the fixed prefix.
    let secretPart: Range<Int>

    package static var forms: [TokenForm] { list.forms }

    private static let list = TokenList(String(decoding: PackageResources.vendor_tokens_txt, as: UTF8.self))
    private static let search = AnchorSearch(forms.flatMap { form in form.anchors.map { anchor in (anchor, form) } })
    /// No random token has this many characters in a row that are equal, or that count up.
    private static let minPatternLength = 8
    private static let minTokenLength = 16

    /// The text with the secret part of each token hidden.
    package static func masking(_ written: String) -> String {
        guard written.utf8.count >= minTokenLength else { return written }
        let text = Bytes(written.utf8)
        var result = ""
        var shownUpTo = 0
        search.forEachAnchor(in: text) { offset, form in
            guard offset >= shownUpTo, let token = form.token(at: offset, in: text) else { return true }
            result += text.slice(from: shownUpTo, to: token.secretPart.lowerBound).text + URLMask.mask
            shownUpTo = token.secretPart.upperBound
            return true
        }
        return shownUpTo == 0 ? written : result + text.slice(from: shownUpTo).text
    }

    /// Whether a token's random part looks like a placeholder that a person typed.
    static func isExample(_ run: Bytes) -> Bool {
        let lowercased = Bytes(run.map(\.lowercased))
        if list.examples.contains(where: { mark in lowercased.firstIndex(of: mark) != nil }) { return true }
        return holdsPattern(lowercased, step: 0) || holdsPattern(lowercased, step: 1)
    }

    private static func holdsPattern(_ run: Bytes, step: UInt8) -> Bool {
        var length = 1
        for offset in run.indices.dropFirst() {
            length = run[offset] == run[offset - 1] &+ step ? length + 1 : 1
            if length == minPatternLength { return true }
        }
        return false
    }
}

/// The parsed contents of vendor-tokens.txt.
private struct TokenList {
    var forms: [TokenForm] = []
    /// In lower case.
    var examples: [Bytes] = []

    init(_ text: String) {
        for line in text.components(separatedBy: "\n") where !line.isEmpty && !line.hasPrefix("#") {
            let fields = line.utf8.split(separator: UInt8(ascii: ":"), maxSplits: 1)
            let name = String(decoding: fields[0], as: UTF8.self)
            let parts = fields[1].split(separator: UInt8(ascii: " "))
            for start in parts[0].split(separator: UInt8(ascii: "|")) {
                if name == "example" {
                    examples.append(Bytes(start))
                } else {
                    forms.append(TokenForm(name: name, prefix: start, parts: parts.dropFirst()))
                }
            }
        }
    }
}

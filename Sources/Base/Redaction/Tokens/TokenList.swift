import CheckedBytes
import Support

/// The parsed contents of vendor-tokens.txt.
struct TokenList {
    static let builtIn = TokenList(String(decoding: PackageResources.vendor_tokens_txt, as: UTF8.self))

    private static let excusePrefix = "not after "
    /// No random token has this many characters in a row that are equal, or that count up.
    private static let minPatternLength = 8

    private(set) var forms: [TokenForm] = []
    /// In lower case.
    private var examples: [Bytes] = []
    /// The start of a token, and text in lower case after which such a token is no secret.
    private var excuses: [(start: Bytes, preceding: Bytes)] = []

    private init(_ text: String) {
        for line in text.components(separatedBy: "\n") where !line.isEmpty && !line.hasPrefix("#") {
            let fields = line.utf8.split(separator: UInt8(ascii: ":"), maxSplits: 1)
            let name = String(decoding: fields[0], as: UTF8.self)
            var words = String(decoding: fields[1].dropFirst(), as: UTF8.self).components(separatedBy: " ")[...]
            let lead = words[0].hasPrefix("<") ? TokenForm.Part(words.removeFirst()) : nil
            let markers = Self.choices(in: words.removeFirst())
            if name == "example" {
                examples += markers
            } else if name.hasPrefix(Self.excusePrefix) {
                let starts = Self.choices(in: String(name.dropFirst(Self.excusePrefix.count)))
                excuses += starts.flatMap { start in markers.map { preceding in (start, preceding) } }
            } else {
                let parts = words.map(TokenForm.Part.init)
                forms += markers.map { marker in TokenForm(name: name, marker: marker, lead: lead, parts: parts) }
            }
        }
    }

    /// Whether the token is a documented example, a placeholder that a person typed, or public where it stands.
    func isHarmless(_ token: VendorToken, in text: Bytes) -> Bool {
        let written = text.slice(token.range)
        let before = text.slice(to: token.range.lowerBound)
        if excuses.contains(where: { start, preceding in
            written.starts(with: start) && before.endsIgnoringCase(with: preceding)
        }) {
            return true
        }
        let lowercased = Bytes(text.slice(token.secretPart).map(\.lowercased))
        if examples.contains(where: { mark in lowercased.firstIndex(of: mark) != nil }) { return true }
        // An account's number, or the encoded claims of a JWT, may hold a pattern by chance. The end is always random.
        let end = lowercased.slice(from: lowercased.count - 5 * Self.minPatternLength)
        return Self.holdsPattern(end, step: 0) || Self.holdsPattern(end, step: 1)
    }

    private static func choices(in word: String) -> [Bytes] {
        word.components(separatedBy: "|").map { choice in Bytes(choice.utf8) }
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

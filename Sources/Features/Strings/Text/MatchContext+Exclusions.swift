import CheckedBytes

/// Detects places where a URL is not an endpoint at all: licences, and the names of XML and JSON schemas.
extension MatchContext {
    private static let licenceReach = 160
    /// Some lack their first letter, so as to match it in either case.
    private static let licencePhrases: [StaticString] = [
        "opyright", "OPYRIGHT", "icensed under", "the License", "the license",
    ]

    /// The maximum number of punctuation bytes between a key and its value.
    private static let separatorReach = 8
    private static let maxKeyLength = 40
    private static let nameKeys: [StaticString] = ["xmlns", "namespace", "namespaces", "namespace_uri", "namespaceurl"]
    /// The lower-case suffixes of attributes, keys and functions that take a URL as an identifier.
    private static let nameKeyEndings: [StaticString] = [
        // XML
        "targetnamespace", "namespaceuri", "schemalocation",
        // JSON Schema, JSON-LD and microdata
        "$schema", "$id", "$ref", "@context", "itemtype",
        // The DOM's functions, such as createElementNS
        "elementns", "attributens",
    ]

    /// Whether the words of a licence come shortly before, in the same string.
    func isInLicence(_ hit: Range<Int>) -> Bool {
        let sentence = string(before: hit.lowerBound, reach: Self.licenceReach)
        return Self.licencePhrases.contains { phrase in sentence.contains(phrase) }
    }

    /// Whether the quote opens an identifier: `xmlns:x="`, `"$schema": "`, `createElementNS("`, or a DOCTYPE's address.
    func introducesName(quote: Int) -> Bool {
        let keyRange = rangeOfKey(before: quote)
        let isInDoctype = text.matches("SYSTEM ", before: quote) || text.matches("//EN", before: keyRange.upperBound)
        if isInDoctype {
            return true
        }
        let key = text.slice(keyRange)
        if key.starts(with: "xmlns:") || Self.nameKeys.contains(where: key.equalsIgnoringCase) {
            return true
        }
        return Self.nameKeyEndings.contains(where: key.endsIgnoringCase)
    }

    /// The attribute, key or function whose value the quote opens.
    func rangeOfKey(before quote: Int) -> Range<Int> {
        var end = quote
        while end > max(0, quote - Self.separatorReach), text[end - 1].isAny(of: #"\ "'=:("#) {
            end -= 1
        }
        var start = end
        while start > max(0, end - Self.maxKeyLength), text[start - 1].isKeyCharacter {
            start -= 1
        }
        return start..<end
    }
}

extension UInt8 {
    fileprivate var isKeyCharacter: Bool { isHostCharacter || self == ":" || self == "$" }
}

import CheckedBytes

/// The words and phrases that identify a software licence.
enum LicenceWords {
    private static let names: [StaticString] = ["MIT", "BSD", "Apache", "ISC", "GPL", "LGPL", "MPL", "zlib"]
    /// How the common licences start and end. Some lack their first letter, so as to match it in either case.
    private static let terms: [StaticString] = [
        "Permission is hereby granted", "Permission to use, copy", "Redistribution and use", "icensed under",
        "IN THE SOFTWARE", "SUCH DAMAGE", "under the License",
    ]
    /// The footer of any page, or an app's own strings, may have some of these.
    private static let looserTerms: [StaticString] = [
        "Permission is granted", "Apache License", "MIT License", "BSD License", "Public License", "PUBLIC LICENSE",
        "Open Font License", "ublic domain", "ublic Domain", "ll rights reserved", "ll Rights Reserved", "AS IS",
    ]
    /// The maximum distance from the start of a key to the licence's name, as in `"licenses": [{"type": "MIT"`.
    private static let fieldReach = 48
    private static let maxLicenceKeys = 4

    /// Whether the text has any phrase from `terms` or `looserTerms`.
    static func areQuoted(in text: Bytes) -> Bool {
        haveTerms(in: text) || text.containsAny(of: looserTerms)
    }

    /// Whether the text has a phrase that only a licence would have.
    static func haveTerms(in text: Bytes) -> Bool {
        text.containsAny(of: terms)
    }

    /// Whether a short record has a field such as `license: MIT`. `@license MIT` in a comment does not count.
    static func haveField(in record: Bytes) -> Bool {
        var offset = 0
        for _ in 0..<maxLicenceKeys {
            guard let key = record.firstIndex(of: "licen", from: offset) else { break }
            offset = key + 1
            let field = record.slice(from: key, to: key + fieldReach)
            let afterKey = field.first { byte in !byte.isLetter && !byte.isAny(of: "_ ") } ?? 0
            if afterKey.isAny(of: #"":=>"#), field.containsAny(of: names) { return true }
        }
        return false
    }

    static func startWithName(_ text: Bytes) -> Bool {
        names.contains { name in text.starts(with: name) }
    }
}

extension Bytes {
    func containsAny(of phrases: [StaticString]) -> Bool {
        phrases.contains { phrase in contains(phrase) }
    }
}

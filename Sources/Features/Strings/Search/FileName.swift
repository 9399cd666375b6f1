import CheckedBytes

/// The last part of a path, split at its last dot.
struct FileName {
    let whole: Bytes
    /// The offset of the last dot, or the name's length if it has none.
    private let stemEnd: Int

    init(path: Bytes) {
        var start = path.count
        var lastDot: Int?
        while start > 0, path[start - 1] != "/" {
            start -= 1
            if lastDot == nil, path[start] == "." {
                lastDot = start
            }
        }
        whole = path.slice(from: start)
        stemEnd = (lastDot ?? path.count) - start
    }

    var stem: Bytes { whole.slice(to: stemEnd) }
    /// Without its dot, and empty if the name has none.
    var suffix: Bytes { whole.slice(from: stemEnd + 1) }
}

extension FileName {
    private static let noticeSuffixes: [StaticString] = ["txt", "md", "markdown", "rtf", "html", "plist"]
    private static let noticeWords: Set = [
        "license", "licenses", "licence", "licences", "acknowledgements", "acknowledgments", "notices", "copying",
        "readme", "changelog", "contributing", "conduct",
    ]

    /// Whether it is named as a text for people would be.
    var suggestsWriting: Bool {
        let endings: [StaticString] = [".md", ".markdown", ".license", ".licence"]
        let listsPeople = suffix.isEmpty && ["authors", "contributors", "credits"].contains(lastWordOfStem)
        return isNotice || listsPeople || endings.contains(where: whole.endsIgnoringCase)
    }

    /// Whether it names a text about the software, such as `LICENSE`, `Pods-App-acknowledgements.plist` or
    /// `ThirdPartyLicenses.html`, but not `DriverLicense.html`.
    var isNotice: Bool {
        let suffix = suffix
        // In lower case, these endings are also those of an SDK's licence key.
        if suffix.equals("LICENSE") || suffix.equals("LICENCE") { return true }
        guard suffix.isEmpty || Self.noticeSuffixes.contains(where: suffix.endsIgnoringCase) else { return false }
        let word = lastWordOfStem
        // In the singular, a plist is more likely an SDK's licence key.
        if suffix.endsIgnoringCase(with: "plist"), !word.hasSuffix("s") {
            return false
        }
        return Self.noticeWords.contains(word) || word.hasSuffix("licenses") || stem.starts(with: "NOTICE")
    }

    /// The letters that end the stem, in lower case.
    private var lastWordOfStem: String {
        let separator = stem.lastIndex { byte in !byte.isLetter } ?? -1
        return stem.slice(from: separator + 1).text.lowercased()
    }
}

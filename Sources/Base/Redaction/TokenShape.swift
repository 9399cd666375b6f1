import CheckedBytes
import Support

/// Tells a part of a URL that could be a secret from an ordinary word.
package enum TokenShape {
    /// The minimum length at which a run of mixed characters counts as a token where words are usual, as in a path.
    package static let minRunLengthAmongWords = 16
    /// The digits of a UUID, or of a 128-bit key.
    private static let minHexadecimalLength = 32
    /// No ordinary word is this long.
    private static let minLongTextLength = 24
    /// Random text has at least this many digits, and as many capitals.
    private static let minOfEachClass = 4
    /// A name in camel case has no more than one capital in this many letters.
    private static let lettersPerCapital = 3
    /// Random text changes between letters and digits, or starts a word, more often than once in this many characters.
    private static let charactersPerChange = 4
    /// From this length, a mix of capitals, lower-case letters and digits is unlikely to be a word with a version
    /// number.
    private static let minMixedRunLength = 8
    /// The prefixes of well-known vendors' keys and of JSON Web Tokens.
    private static let vendorPrefixes = [
        "AIza", "AKIA", "eyJ", "sk_live_", "sk_test_", "rk_live_", "sk-proj-", "sk-ant-", "ghp_", "gho_", "ghs_",
        "github_pat_", "glpat-", "xoxb-", "xoxp-", "ya29.",
    ]

    /// Whether the text could be a secret. A random-looking run of `minRunLength` letters and digits is enough.
    package static func matches(_ written: String, minRunLength: Int) -> Bool {
        // A URL inside a URL is encoded twice.
        let text = written.contains(ascii: "%") ? Bytes(written.utf8).percentDecoded.percentDecoded.text : written
        if holdsAssignmentOrLogin(text) { return true }
        guard text.utf8.count >= minRunLength else { return false }

        if isLongHexadecimal(text) || isLongAndMixed(text) || vendorPrefixes.contains(where: text.hasPrefix) {
            return true
        }
        if text.components(separatedBy: ".").contains(where: changesOften) { return true }
        return runs(in: text).contains { run in run.count >= minRunLength && looksRandom(run) }
    }

    private static func runs(in text: String) -> [Substring.UTF8View] {
        text.utf8.split { byte in !byte.isAlphanumeric }
    }

    private static func isLongHexadecimal(_ text: String) -> Bool {
        text.utf8.count >= minHexadecimalLength && text.utf8.allSatisfy { byte in byte.hexValue != nil || byte == "-" }
    }

    /// As in `key=value` and `user:password@host`. The `@` of `%@` is a placeholder.
    private static func holdsAssignmentOrLogin(_ text: String) -> Bool {
        if text.contains(ascii: "=") {
            return true
        }
        return text.contains(ascii: "@") && text.contains(ascii: ":") && !text.contains("%@")
    }

    /// Matches text such as Base64 with dashes in it. Titles with spaces and format strings do not match.
    private static func isLongAndMixed(_ text: String) -> Bool {
        guard text.utf8.count >= minLongTextLength, !text.contains(ascii: "%"), !text.contains(ascii: " "),
            text.utf8.count(where: \.isUppercase) >= minOfEachClass
        else { return false }
        if text.utf8.count(where: \.isDigit) >= minOfEachClass { return true }
        return !text.contains(ascii: ".") && runs(in: text).contains(where: mixesAllClasses)
    }

    private static func mixesAllClasses(_ run: Substring.UTF8View) -> Bool {
        run.count >= minMixedRunLength && run.contains(where: \.isDigit) && run.contains(where: \.isLowercase)
            && run.count(where: \.isUppercase) >= minOfEachClass
    }

    /// Distinguishes a token that `-` and `_` split into short runs from words joined by those characters.
    private static func changesOften(_ piece: String) -> Bool {
        let text = Bytes(piece.utf8)
        let length = text.count(where: \.isAlphanumeric)
        guard length >= minRunLengthAmongWords else { return false }
        let changes = text.indices.count { offset in
            let previous = text.byte(at: offset - 1)
            guard previous.isAlphanumeric, text[offset].isAlphanumeric else { return false }
            return previous.isDigit != text[offset].isDigit || text.startsCamelCaseWord(at: offset)
        }
        // A name in camel case changes often too, but is one run without digits.
        let isName = text.allSatisfy(\.isLetter)
        return !isName && changes * charactersPerChange > length
    }

    private static func looksRandom(_ run: Substring.UTF8View) -> Bool {
        if run.contains(where: \.isDigit) {
            return true
        }
        let capitalCount = run.count(where: \.isUppercase)
        if capitalCount == 0 {
            return run.count >= minLongTextLength
        }
        return capitalCount * lettersPerCapital > run.count
    }
}

import CheckedBytes
import Redaction
import RuleEngine
import Support

/// Writes text from an app as Markdown in which it can form no link, tag, mention or emoji.
enum Markdown {
    /// U+2060 WORD JOINER. It breaks up mentions, issue references and autolinks, which entities alone do not prevent.
    private static let joiner = "&#8288;"

    /// `isUsersText` leaves the text unmasked.
    static func inert(_ text: String, isUsersText: Bool = false) -> String {
        let words = (isUsersText ? text.neutralized : text.sanitized).components(separatedBy: " ")
        return words.map(inert(word:)).joined(separator: " ")
    }

    /// A paragraph that the user wrote. Its first character cannot start a list, a rule or a code block.
    static func paragraph(ofUsersText text: String) -> String {
        let inert = inert(text, isUsersText: true)
        return inert.first?.isLetter == true ? inert : joiner + inert
    }

    /// The table and a count of any omitted rows. Empty if there are no rows.
    static func blocks(of table: Table) -> [String] {
        guard !table.rows.isEmpty else { return [] }
        let rule = table.headings.map { _ in "---" }
        let body = table.rows.map { row in row.map { cell in inert(cell.text, isUsersText: cell.isUsersText) } }
        let lines = ([table.headings, rule] + body).map { row in "| \(row.joined(separator: " | ")) |" }
        var blocks = [lines.joined(separator: "\n")]
        if table.omitted > 0 { blocks.append("and \(table.omitted) more") }
        return blocks
    }

    /// Wraps the blocks in a collapsed `<details>` element. Empty if there are no blocks.
    static func folded(_ title: String, _ blocks: [String]) -> [String] {
        blocks.isEmpty ? [] : ["<details><summary>\(title)</summary>"] + blocks + ["</details>"]
    }

    /// Puts a word that contains special characters in a code span, leaving the sentence's punctuation outside.
    private static func inert(word: String) -> String {
        let scalars = word.unicodeScalars
        let opening = scalars.prefix { scalar in scalar.isAny(of: "(\"") }
        var core = scalars[opening.endIndex...]
        while core.last?.isAny(of: ".,;:)\"") == true { core = core.dropLast() }

        let isNumber = core.allSatisfy { scalar in scalar.isAny(of: "0123456789.+") }
        let isPlain = core.allSatisfy { scalar in !scalar.isPunctuation || scalar.isAny(of: "-'") }
        if isNumber || isPlain { return word }
        // These could break out of a span, or look like a tag to a later tool.
        if scalars.contains(where: { scalar in scalar.isAny(of: "`|<>[]\\") }) { return word.escaping(entity) }
        return "\(String(opening))`\(String(core))`\(String(scalars[core.endIndex...]))"
    }

    private static func entity(for scalar: Unicode.Scalar) -> String? {
        guard scalar.isPunctuation else { return nil }
        return "&#\(scalar.value);" + (scalar.isAny(of: "@#:.") ? joiner : "")
    }
}

extension Unicode.Scalar {
    /// ASCII, and neither a letter nor a digit.
    fileprivate var isPunctuation: Bool { isASCII && !UInt8(value).isAlphanumeric }

    fileprivate func isAny(of characters: StaticString) -> Bool { isASCII && UInt8(value).isAny(of: characters) }
}

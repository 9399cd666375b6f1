import CheckedBytes
import Support

/// Marks up the names that a browser would otherwise break across lines: `-[Class selector]` at its space, and a bundle
/// ID, a host or an option at a hyphen.
enum UnbrokenNames {
    /// A longer selector may not fit on any line, and is then best broken after a colon.
    private static let maxWholeLength = 72

    /// `markup` is escaped text without tags.
    static func marked(in markup: String) -> String {
        guard markup.utf8.contains(where: { byte in byte == "-" || byte == "[" }) else { return markup }
        var words = markup.components(separatedBy: " ")[...]
        var marked: [String] = []
        while let word = words.popFirst() {
            if opensSelector(word), let rest = words.first, rest.contains(ascii: "]") {
                words.removeFirst()
                let name = "\(word) \(rest)"
                let isLong = name.utf8.count > maxWholeLength
                marked.append(span(isLong ? name.escaping { scalar in scalar == ":" ? ":<wbr>" : nil } : name))
            } else {
                let isDottedName = word.contains(ascii: "-") && String(word.dropLast()).contains(ascii: ".")
                marked.append(isDottedName || word.hasPrefix("--") ? span(word) : word)
            }
        }
        return marked.joined(separator: " ")
    }

    private static func opensSelector(_ word: String) -> Bool {
        zip(word.utf8, word.utf8.dropFirst()).contains { first, second in first.isAny(of: "-+") && second == "[" }
    }

    private static func span(_ name: String) -> String { "<span class=\"name\">\(name)</span>" }
}

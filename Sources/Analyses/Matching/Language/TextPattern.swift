import CheckedBytes
import Support
import YAML

/// A regular expression of a rule. It is applied to a text in lower case, or to the words of a name.
struct TextPattern: Sendable {
    /// Longer texts are no names, and a log message names its secret early.
    private static let maxLengthForWords = 256
    private static let wordSeparators: StaticString = "_-./ \t\r\n"

    private let expression: RegularExpression

    init(_ node: YAMLNode) throws(YAMLError) {
        let text = try node.text()
        do {
            expression = try RegularExpression(text)
        } catch {
            throw node.error(error.cause)
        }
    }

    func matches(text: Bytes) -> Bool { expression.matches(text.lowercased) }

    /// `accessToken=%@` is read as ` access token = % @ `. A text whose end is not known gets a last word `…`.
    func matches(wordsOf text: Bytes, isWhole: Bool = true) -> Bool {
        let space = UInt8(ascii: " ")
        var words = [space]
        func endWord() { if words.last != space { words.append(space) } }
        for (index, byte) in text.prefix(Self.maxLengthForWords).enumerated() {
            let (previous, next) = (index > 0 ? text[index - 1] : 0, text.byte(at: index + 1))
            let startsWord = byte.isUppercase && (!previous.isUppercase || next.isLowercase)
            if startsWord || !byte.isAlphanumeric || !previous.isAlphanumeric { endWord() }
            if !byte.isAny(of: Self.wordSeparators) { words.append(byte.lowercased) }
        }
        endWord()
        if !isWhole || text.count > Self.maxLengthForWords { words += "… ".utf8 }
        return expression.matches(Bytes(words))
    }

    /// Only the member's own name counts, since a class such as `TokenStore` has methods for many purposes.
    func matches(function name: String?) -> Bool {
        guard let last = name?.components(separatedBy: " ").last else { return false }
        let member = last.hasSuffix("]") ? String(last.dropLast()) : last.components(separatedBy: ".").last ?? last
        return matches(wordsOf: Bytes(member.utf8))
    }
}

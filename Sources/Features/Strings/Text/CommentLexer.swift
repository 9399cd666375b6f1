import CheckedBytes

/// Finds the comments in scripts, style sheets, markup and settings.
///
/// A lexer this small can lose its place in minified code. Mistaking code for a comment would hide an endpoint, so it
/// accepts only comments of ordinary length that start where a comment can.
struct CommentLexer {
    /// The two languages with `/* */` comments. Only scripts also have `//` comments and regular expressions.
    private enum Language {
        case script, style
    }

    private static let maxLineLength = 1000
    private static let maxBlockSize = 1 << 16
    /// The length of `/*`, `//` and `${`.
    private static let openerLength = 2
    /// A backslash and the byte that it escapes.
    private static let escapeLength = 2
    /// After these, as after an operator, a slash opens a regular expression and does not divide.
    private static let wordsBeforeOperand: [StaticString] = ["return", "typeof", "case", "=>"]

    private let text: Bytes
    private var comments: [Range<Int>] = []

    /// The ranges of the comments, in increasing order.
    static func comments(in matchContext: MatchContext) -> [Range<Int>] {
        var lexer = CommentLexer(text: matchContext.text)
        switch matchContext.syntax {
        case .script: lexer.scanCode(matchContext.text.indices, in: .script)
        case .style: lexer.scanCode(matchContext.text.indices, in: .style)
        case .markup: lexer.scanMarkup()
        case .settings: lexer.scanSettings()
        case .string, .cStrings, .binary, .text, .document: break
        }
        return lexer.comments
    }

    // MARK: Settings

    private mutating func scanSettings() {
        var lineStart = 0
        while lineStart < text.count {
            let lineEnd = firstLineBreak(in: lineStart..<text.count) ?? text.count
            let line = lineStart..<lineEnd
            if let first = line.first(where: { offset in !text[offset].isSpace }), text[first].isAny(of: "#;") {
                comments.append(line)
            }
            lineStart = lineEnd + 1
        }
    }

    // MARK: Markup

    private mutating func scanMarkup() {
        var offset = 0
        while let tag = text.firstIndex(of: "<", from: offset) {
            if text.matches("<!--", at: tag) {
                offset = scanBlockComment(from: tag, closedBy: "-->", limit: text.count)
            } else if text.matchesIgnoringCase("<script", at: tag) {
                offset = scanElement(from: tag, closedBy: "</script", in: .script)
            } else if text.matchesIgnoringCase("<style", at: tag) {
                offset = scanElement(from: tag, closedBy: "</style", in: .style)
            } else {
                offset = tag + 1
            }
        }
    }

    /// Scans the code in an element, and returns where it ends.
    private mutating func scanElement(from tag: Int, closedBy endTag: StaticString, in language: Language) -> Int {
        guard let tagEnd = text.firstIndex(of: ">", from: tag) else { return text.count }
        let codeStart = tagEnd + 1
        let codeEnd = text.firstIndex(of: endTag, from: codeStart) ?? text.count
        scanCode(codeStart..<codeEnd, in: language)
        return codeEnd
    }

    // MARK: Code

    private mutating func scanCode(_ range: Range<Int>, in language: Language) {
        let limit = range.upperBound
        var offset = range.lowerBound
        // For each open `${` of a template string, how many braces are open inside it.
        var openBraces: [Int] = []
        while let delimiter = firstDelimiter(from: offset, limit: limit) {
            switch text[delimiter] {
            case "\"", "'":
                offset = endOfLiteral(from: delimiter, limit: limit)
            case "`":
                offset = endOfTemplateText(from: delimiter + 1, limit: limit, openBraces: &openBraces)
            case "}" where openBraces.last == 0:
                openBraces.removeLast()
                offset = endOfTemplateText(from: delimiter + 1, limit: limit, openBraces: &openBraces)
            case "{", "}":
                if let innermost = openBraces.indices.last {
                    openBraces[innermost] += text[delimiter] == "{" ? 1 : -1
                }
                offset = delimiter + 1
            default:
                offset = scanSlash(at: delimiter, limit: limit, in: language)
            }
        }
    }

    /// The next quote, brace or slash. No other byte of code can open or close anything.
    private func firstDelimiter(from start: Int, limit: Int) -> Int? {
        guard start < limit else { return nil }
        return (start..<limit).first { offset in
            let byte = text[offset]
            return byte.isQuote || byte == "{" || byte == "}" || byte == "/"
        }
    }

    /// The offset after the closing backtick, or after the next `${`, which is then recorded as open.
    private func endOfTemplateText(from start: Int, limit: Int, openBraces: inout [Int]) -> Int {
        var offset = start
        while offset < limit, text[offset] != "`" {
            if text.matches("${", at: offset) {
                openBraces.append(0)
                return offset + Self.openerLength
            }
            offset += text[offset] == "\\" ? Self.escapeLength : 1
        }
        return offset + 1
    }

    /// Past the string or the regular expression that opens at `start`. Neither spans lines.
    private func endOfLiteral(from start: Int, limit: Int) -> Int {
        let delimiter = text[start]
        let isRegularExpression = delimiter == "/"
        var isInCharacterClass = false
        var offset = start + 1
        while offset < limit {
            let byte = text[offset]
            offset += byte == "\\" ? Self.escapeLength : 1
            if byte == "\n" || (byte == delimiter && !isInCharacterClass) { break }
            if isRegularExpression, byte == "[" || byte == "]" {
                isInCharacterClass = byte == "["
            }
        }
        return offset
    }

    /// A slash may open a comment or a regular expression, or be a division. Returns the offset at which to continue.
    private mutating func scanSlash(at slash: Int, limit: Int, in language: Language) -> Int {
        switch text.byte(at: slash + 1) {
        case "*":
            guard canOpenComment(at: slash) else { return slash + Self.openerLength }
            return scanBlockComment(from: slash, closedBy: "*/", limit: limit)
        case "/":
            guard language == .script, canOpenComment(at: slash) else { return slash + Self.openerLength }
            return scanLineComment(from: slash, limit: limit)
        default:
            guard language == .script, expectsOperand(at: slash) else { return slash + 1 }
            return endOfLiteral(from: slash, limit: min(limit, slash + Self.maxLineLength))
        }
    }

    /// False after a word or a colon, as in `image/*` and `http://`.
    private func canOpenComment(at offset: Int) -> Bool {
        guard offset > 0 else { return true }
        let previous = text[offset - 1]
        return previous.isSpace || !previous.isASCII || previous.isAny(of: ";,{}()]=>")
    }

    private func expectsOperand(at offset: Int) -> Bool {
        let tokenEnd = text.byte(at: offset - 1) == " " ? offset - 1 : offset
        if text.byte(at: tokenEnd - 1).isAny(of: "(,=:[!&|?{};+\n") {
            return true
        }
        return Self.wordsBeforeOperand.contains { word in text.matches(word, before: tokenEnd) }
    }

    // MARK: Comments

    /// Records the comment unless it is implausibly long, and returns the offset at which to continue.
    private mutating func scanLineComment(from start: Int, limit: Int) -> Int {
        let reach = min(limit, start + Self.maxLineLength)
        if let lineEnd = firstLineBreak(in: start..<reach) {
            comments.append(start..<lineEnd)
            return lineEnd
        }
        // The last line needs no line break.
        if reach == limit {
            comments.append(start..<limit)
        }
        return reach
    }

    /// Records the comment unless it is implausibly long or never closed, and returns the offset at which to continue.
    private mutating func scanBlockComment(from start: Int, closedBy closer: StaticString, limit: Int) -> Int {
        let reach = min(limit, start + Self.maxBlockSize)
        guard let end = text.slice(to: reach).firstIndex(of: closer, from: start + Self.openerLength) else {
            return reach
        }
        comments.append(start..<end)
        return end + closer.utf8CodeUnitCount
    }

    private func firstLineBreak(in range: Range<Int>) -> Int? {
        range.first { offset in text[offset].isLineBreak }
    }
}

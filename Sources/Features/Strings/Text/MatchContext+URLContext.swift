import CheckedBytes

/// Distinguishes a value, which code could load, from a mention in a sentence or a link.
extension MatchContext {
    /// How many bytes to search backwards for the start of a tag.
    private static let tagReach = 400
    /// How many bytes of a URL to read beyond a space.
    private static let spacedReach = 200
    private static let maxSpacesInFileName = 3
    private static let suffixLengths = 3...4
    private static let escapedQuotes: [StaticString] = ["&quot;", "&#34;", "&#39;", "&apos;", #"\u0022"#, #"\x22"#]
    /// JSON inside JSON has three backslashes before a quote.
    private static let maxBackslashes = 3

    /// The URL context of the URL or host name at `hit`. Nil if the match should be ignored: it is an identifier, such
    /// as a namespace, or is in a certificate.
    func urlContext(of hit: Range<Int>, hasStoredLength: Bool) -> HostReference.URLContext? {
        if isInCertificate(hit) {
            return nil
        }
        if hasStoredLength {
            return .value
        }
        let quote = hit.lowerBound - 1
        let isQuoted = text.byte(at: quote).isQuote
        if isQuoted, introducesName(quote: quote) {
            return nil
        }
        if syntax != .document {
            let isValue = isQuoted ? isQuotedValue(hit) : isBareValue(hit) || isBetweenEscapedQuotes(hit)
            if isValue { return .value }
        }
        return .prose
    }

    /// Whether a packed literal may start here without any delimiter. After a space, a quote or a bracket, the text is
    /// more likely the middle of a sentence.
    func mayStartLiteral(at offset: Int) -> Bool {
        let previous = text.byte(at: offset - 1)
        return mayBePacked && !previous.isSpace && !previous.isQuote && !previous.isAny(of: "(<[")
    }

    /// The end of a URL that contains spaces and fills its string. `run` is the part before the first space. Spaces are
    /// accepted in a query, a placeholder or a file name. Anywhere else, the rest is treated as a sentence.
    func endBeyondSpaces(of run: Range<Int>) -> Int? {
        guard text.byte(at: run.upperBound) == " " else { return nil }
        let opener = text.byte(at: run.lowerBound - 1)
        guard opener.isQuote || (opener == 0 && syntax.isStringContent) else { return nil }

        let ahead = text.slice(from: run.upperBound, to: run.upperBound + Self.spacedReach)
        let length = ahead.firstIndex { byte in byte == opener || byte == "\\" || (byte.isASCII && !byte.isPrintable) }
        let end = run.upperBound + (length ?? ahead.count)
        guard opener == 0 ? text.byte(at: end) == 0 : isClosed(run.lowerBound..<end, by: opener) else { return nil }

        let head = text.slice(run)
        let tail = text.slice(from: run.upperBound, to: end)
        guard !tail.contains("://") else { return nil }
        let isInQuery = head.contains("?") && head.contains("=")
        let isInPlaceholder = (head.lastIndex(of: "{") ?? -1) > (head.lastIndex(of: "}") ?? -1)
        return isInQuery || isInPlaceholder || tail.allSatisfy(\.isSpace) || endsFileName(tail) ? end : nil
    }

    private func endsFileName(_ words: Bytes) -> Bool {
        guard words.count(where: \.isSpace) <= Self.maxSpacesInFileName, let dot = words.lastIndex(of: ".") else {
            return false
        }
        let suffix = words.slice(from: dot + 1)
        return Self.suffixLengths.contains(suffix.count) && suffix.allSatisfy(\.isAlphanumeric)
    }

    // MARK: After a quote

    private func isQuotedValue(_ hit: Range<Int>) -> Bool {
        let quote = hit.lowerBound - 1
        // In a template string, placeholders may follow the URL before the closing backtick.
        let isTemplate = text[quote] == "`"
        guard isClosed(hit, by: text[quote]) || isTemplate || isSourceAttribute(quote: quote) else { return false }
        guard !isLink(valueAt: quote), !continuesSentence(quote: quote) else { return false }
        guard syntax.isStringContent else { return true }
        // Inside a string, a quote after a word is a quotation, and a quote after punctuation is markup or JSON.
        return text.byte(at: lastNonSpace(before: quote)).isAny(of: "=:([,")
    }

    /// Whether the same quote follows, escaped or not.
    private func isClosed(_ hit: Range<Int>, by quote: UInt8) -> Bool {
        let ahead = text.slice(from: hit.upperBound, to: hit.upperBound + Self.maxBackslashes + 1)
        return ahead.first { byte in byte != "\\" } == quote
    }

    /// Whether the match is between escaped quotes, as a string of JSON or JavaScript inside an attribute is.
    private func isBetweenEscapedQuotes(_ hit: Range<Int>) -> Bool {
        Self.escapedQuotes.contains { quote in
            guard text.matches(quote, before: hit.lowerBound), text.matches(quote, at: hit.upperBound) else {
                return false
            }
            let opening = hit.lowerBound - quote.utf8CodeUnitCount
            return text.byte(at: lastNonSpace(before: opening)).isAny(of: ":([,")
        }
    }

    /// Markup that a script builds leaves its attribute open, as in `'<script src="http://a.com/' + name`.
    private func isSourceAttribute(quote: Int) -> Bool {
        text.matchesIgnoringCase("src=", before: quote) || text.matchesIgnoringCase("src=\\", before: quote)
    }

    /// Whether the string is appended to a string that ends with a space, as in `"See " + "http://a.com/"`.
    private func continuesSentence(quote: Int) -> Bool {
        let plus = lastNonSpace(before: quote)
        guard text.byte(at: plus) == "+" else { return false }
        let closingQuote = lastNonSpace(before: plus)
        return text.byte(at: closingQuote).isPlainQuote && text.byte(at: closingQuote - 1) == " "
    }

    // MARK: Without a quote

    private func isBareValue(_ hit: Range<Int>) -> Bool {
        let start = hit.lowerBound
        let previous = lastNonSpace(before: start)
        let next = firstNonSpace(from: hit.upperBound)

        let fillsElement = text.byte(at: previous) == ">" && text.byte(at: next) == "<"
        if fillsElement {
            // The text of a link is only displayed, not loaded.
            return !text.matchesIgnoringCase("</a>", at: next)
        }
        if text.matchesIgnoringCase("url(", before: start) || text.matches("CDATA[", before: start) {
            return true
        }

        switch syntax {
        case .string, .cStrings:
            // Outside the text, a byte reads as NUL too.
            return text.byte(at: previous) == 0 && text.byte(at: next) == 0
        case .binary:
            return !text.byte(at: start - 1).isText && !text.byte(at: hit.upperBound).isText
        case .markup:
            return text.byte(at: start - 1) == "=" && !isLink(valueAt: start)
        case .settings, .text:
            return isValueOfLine(hit, previous: previous, next: next)
        case .script, .style, .document:
            return false
        }
    }

    /// Whether the hit is a whole line, a cell of a table, or all that follows a key, apart from a comment. `previous`
    /// and `next` are the offsets of the nearest bytes on either side that are not white space.
    private func isValueOfLine(_ hit: Range<Int>, previous: Int, next: Int) -> Bool {
        let startsLine = previous < 0 || containsLineBreak(from: previous, to: hit.lowerBound)
        // In other text, a colon or a dash is punctuation: "Home page: http://a.com".
        let keyEndings: StaticString = syntax == .settings ? "=:-[," : "="
        let followsKey = text.byte(at: previous).isAny(of: keyEndings)
        let startsCell = text.byte(at: hit.lowerBound - 1).isAny(of: ",\t")

        let endsLine = next == text.count || containsLineBreak(from: hit.upperBound, to: next)
        // A comment, or in settings the rest of a list.
        let valueEndings: StaticString = syntax == .settings ? "#;,]}" : "#"
        let endsValue = endsLine || text.byte(at: next).isAny(of: valueEndings)
        let endsCell = text.byte(at: hit.upperBound).isAny(of: ",\t") && !text.byte(at: hit.upperBound + 1).isSpace
        return (startsLine || followsKey || startsCell) && (endsValue || endsCell)
    }

    private func containsLineBreak(from start: Int, to end: Int) -> Bool {
        text.slice(from: start, to: end).contains(where: \.isLineBreak)
    }

    // MARK: Links

    /// Whether the attribute's value is a link for people to follow: an `href`, on a tag that does not load it.
    private func isLink(valueAt valueStart: Int) -> Bool {
        let equalsSign = lastNonSpace(before: valueStart)
        guard text.byte(at: equalsSign) == "=" else { return false }
        let attributeEnd = lastNonSpace(before: equalsSign) + 1
        guard text.matchesIgnoringCase(" href", before: attributeEnd) else { return false }

        let lead = text.slice(from: equalsSign - Self.tagReach, to: equalsSign)
        guard let tag = lead.lastIndex(of: "<") else { return false }
        let isLoaded = lead.matchesIgnoringCase("<link", at: tag) || lead.matchesIgnoringCase("<base", at: tag)
        return !isLoaded
    }
}

import CheckedBytes

/// The start of a web URL in some text, before its end or its URL context is known.
struct URLCandidate {
    private static let maxURLLength = 2048
    private static let schemes = WebScheme.allCases
    /// An xcconfig file puts an empty variable between the slashes, which would otherwise open a comment.
    private static let emptyVariable: StaticString = "$()"
    /// The maximum number of bytes between the quotes of two concatenated strings.
    private static let maxSpliceLength = 6
    /// In UTF-8, characters of three bytes or more start from this byte. Chinese and Japanese are among them.
    private static let firstLeadOfThreeBytes: UInt8 = 0xE0

    let scheme: WebScheme
    /// The offset of the colon after the scheme, or of the escape that stands for it.
    let colon: Int
    /// The offset of what follows the two slashes.
    private let authorityStart: Int

    var start: Int { colon - scheme.spelling.utf8CodeUnitCount }

    /// Nil unless the colon follows a web scheme and precedes two slashes, escaped or not.
    init?(in text: Bytes, colon: Int) {
        // This runs for every colon in an app, and the scheme's last letter rules out nearly all of them.
        let lastLetter = text.byte(at: colon - 1).lowercased
        guard lastLetter == "p" || lastLetter == "s" else { return nil }

        guard let colonEnd = text.end(of: ":", at: colon),
            let slashesEnd = Self.endOfSlashes(in: text, at: Self.skipSplice(in: text, at: colonEnd)),
            let scheme = Self.scheme(in: text, before: colon)
        else { return nil }
        self.scheme = scheme
        self.colon = colon
        authorityStart = Self.skipSplice(in: text, at: slashesEnd)
    }

    private static func endOfSlashes(in text: Bytes, at offset: Int) -> Int? {
        guard var second = text.end(of: "/", at: offset) else { return nil }
        if text.matches(emptyVariable, at: second) {
            second += emptyVariable.utf8CodeUnitCount
        }
        return text.end(of: "/", at: second)
    }

    private static func scheme(in text: Bytes, before colon: Int) -> WebScheme? {
        schemes.first { scheme in text.matchesIgnoringCase(scheme.spelling, before: colon) }
    }

    /// If a string ends at `offset` and is concatenated with another, the start of the second string's content.
    /// Otherwise, `offset`. Scripts often choose the scheme separately, as in
    /// `(secure ? "https:" : "http:") + "//a.com"`.
    private static func skipSplice(in text: Bytes, at offset: Int) -> Int {
        guard text.byte(at: offset).isPlainQuote else { return offset }
        var next = offset + 1
        var hasPlus = false
        while next <= offset + maxSpliceLength, text.byte(at: next).isAny(of: ") +") {
            hasPlus = hasPlus || text[next] == "+"
            next += 1
        }
        guard hasPlus, text.byte(at: next).isPlainQuote else { return offset }
        return next + 1
    }
}

// MARK: Finding the end

extension URLCandidate {
    /// The end of the run of characters that a URL can hold.
    ///
    /// A URL may hold another URL as a parameter. An inner URL stops at the next URL, so that no text is scanned more
    /// than twice.
    func endOfRun(in text: Bytes, asciiOnly: Bool, isInner: Bool) -> Int {
        let limit = min(text.count, start + Self.maxURLLength)
        var openBrackets = 0
        var isPastHost = false
        var next = authorityStart
        while next < limit {
            let offset = next
            var byte = text[offset]
            next += 1
            if byte.isAlphanumeric { continue }
            guard byte.isASCII else {
                // Chinese and Japanese put no space after a host name.
                let startsWord = !isPastHost && byte >= Self.firstLeadOfThreeBytes
                if asciiOnly || startsWord { return offset }
                continue
            }
            if byte == "\\" || byte == "&", let escape = Escape(in: text, at: offset) {
                byte = escape.character
                next = offset + escape.length
            }

            switch byte {
            case " ", "\"", "'", "`", "<", ">":
                return offset
            case "/", "?":
                isPastHost = true
            case ",", ";", "|":
                let separatesItems = text.matches("http", at: next) || text.byte(at: next).isSpace
                if separatesItems { return offset }
            case ":":
                let startsNextURL = text.byte(at: next).isAny(of: #"/\&"#)
                if isInner, startsNextURL { return offset }
            case "\\":
                // Any escape other than a non-ASCII `\u` character ends a URL, as `\n` and `\"` do.
                if text.byte(at: next) != "u" { return offset }
            case "(", "[", "{":
                openBrackets += 1
            case ")", "]", "}":
                if openBrackets == 0 { return offset }
                openBrackets -= 1
            default:
                if !byte.isPrintable { return offset }
            }
        }
        return limit
    }
}

// MARK: Unescaping

extension URLCandidate {
    /// The URL as it is meant: with its scheme in lower case, and without the escapes of the file that holds it.
    func unescaped(in text: Bytes, end: Int) -> Bytes {
        var url: [UInt8] = []
        url.reserveCapacity(max(0, end - start))
        url += Bytes(literal: scheme.spelling)
        url += Bytes(literal: URLParts.schemeSeparator)
        var offset = authorityStart
        while offset < end {
            if let escape = Escape(in: text, at: offset) {
                url.append(escape.character)
                offset += escape.length
            } else {
                url.append(text[offset])
                offset += 1
            }
        }
        return Bytes(url)
    }
}

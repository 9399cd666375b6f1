import CheckedBytes

/// Classifies the lines of a text with no known syntax, to distinguish prose from code, data and lists of servers.
struct PlainText {
    private static let minSpacesInSentence = 4
    /// Chinese and Japanese have no spaces. This is about ten of their characters.
    private static let minWideBytesInSentence = 30
    /// Lower-case words that start a line of a legal notice or a changelog, after any heading markup.
    private static let noticeHeadings: [StaticString] = [
        "copyright", "change log", "release notes", "acknowledg", "third-party", "third party", "licen", "credits",
        "authors", "(c) ", "©",
    ]

    private let isNamedAsWriting: Bool
    private var sentenceCount = 0
    private var codeCount = 0
    private var urlCount = 0
    private var isNotice = false
    private var hasVersionHeading = false
    /// Whether the last sentence introduced code, as a manual does.
    private var isInSample = false

    /// If the file is named like a readme or a licence, fewer words count as a sentence. The name alone is never
    /// enough.
    init(_ lead: Bytes, isNamedAsWriting: Bool) {
        self.isNamedAsWriting = isNamedAsWriting
        // Markdown code blocks and Python docstrings say nothing about the text around them.
        var isInQuotation = false
        for line in Lines(lead) {
            if line.opensOrClosesQuotation {
                isInQuotation.toggle()
            } else if !isInQuotation {
                weigh(line)
            }
        }
    }

    /// Whether the text has more sentences than code, and is not a list of URLs with a heading.
    var isWriting: Bool {
        sentenceCount > codeCount && (isNotice || isNamedAsWriting || sentenceCount > urlCount)
    }

    private mutating func weigh(_ line: Bytes) {
        if line.isCode {
            if !isInSample { codeCount += 1 }
        } else if line.contains("://"), !line.contains(" ") {
            urlCount += 1
        } else if line.words.startsWithVersion {
            // A file that points to an update has a version too, but no list of changes.
            hasVersionHeading = true
        } else if Self.isLineOfNotice(line) || (hasVersionHeading && line.isBullet) {
            isNotice = true
            sentenceCount += 1
        } else if isSentence(line) {
            isInSample = isNamedAsWriting && line.ends(with: ":")
            sentenceCount += 1
        }
    }

    private func isSentence(_ line: Bytes) -> Bool {
        if isNamedAsWriting, line.starts(with: "## ") {
            return true
        }
        let isRowOfTable = line.contains(#",""#)
        guard !line.isComment, !isRowOfTable else { return false }
        let minSpaces = isNamedAsWriting ? 1 : Self.minSpacesInSentence
        return line.count { byte in byte == " " } >= minSpaces
            || line.count { byte in !byte.isASCII } >= Self.minWideBytesInSentence
    }

    private static func isLineOfNotice(_ line: Bytes) -> Bool {
        if line.words.startsIgnoringCase(with: "changelog") {
            return true
        }
        // Code and lists of servers have licences too, in their comments.
        guard !line.isComment else { return false }
        return LicenceWords.areQuoted(in: line) || noticeHeadings.contains(where: line.words.startsIgnoringCase)
    }
}

extension Bytes {
    private static let numbersInVersion = 3

    /// The line without the marks of a heading or a list.
    fileprivate var words: Bytes { slice(from: firstIndex { byte in !byte.isAny(of: "#*=-[ ") } ?? 0) }

    fileprivate var isComment: Bool { byte(at: 0).isAny(of: "#;/") || starts(with: "-- ") }

    fileprivate var isBullet: Bool { byte(at: 0).isAny(of: "*-+") && byte(at: 1) == " " }

    fileprivate var opensOrClosesQuotation: Bool {
        guard let quotes = firstIndex(of: #"""""#) else { return starts(with: "```") }
        return firstIndex(of: #"""""#, from: quotes + 1) == nil
    }

    /// Such as `1.2.0`, `v1.2.0` and `Version 2`, but not an IPv4 address, which has four numbers.
    fileprivate var startsWithVersion: Bool {
        let digits = slice(from: starts(with: "v") ? 1 : 0).prefix { byte in byte.isDigit || byte == "." }
        return digits.split(separator: UInt8(ascii: ".")).count == Self.numbersInVersion
            || startsIgnoringCase(with: "version ")
    }

    /// Whether the line assigns something, or opens or closes a block or a call.
    fileprivate var isCode: Bool {
        let beforeURL = slice(to: firstIndex(of: "://") ?? count)
        let assigns = byte(at: 0).isLetter && beforeURL.contains("=")
        return assigns || ends(with: ");") || ends(with: "{") || ends(with: "}") || beforeURL.contains("(\"http")
            || beforeURL.contains("('http")
    }
}

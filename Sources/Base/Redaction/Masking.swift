import CheckedBytes
import Support

/// The one mask for text from an app or a capture.
///
/// Every writer gets its text through `sanitized` or `JSON.text`, and every cut goes through `truncated`. All three
/// apply the mask, so a new field or message is masked without asking for it. Masking twice changes nothing more.
extension String {
    private static let tokenSearch = AnchorSearch(TokenMatcher.all)
    private static let minTokenLength = 16

    /// The text without vendors' tokens, e-mail addresses, and the secrets and personal data in URLs.
    package var masked: String {
        guard utf8.count >= Self.minTokenLength || utf8.contains(where: \.marksAddress) else { return self }
        return Self.masking(Bytes(utf8)) ?? self
    }

    /// Nil if nothing in the text needs a mask.
    static func masking(_ text: Bytes) -> String? {
        let withoutTokens = text.count < minTokenLength ? nil : maskingTokens(in: text)
        guard text.contains(where: \.marksAddress) else { return withoutTokens }
        return maskingAddresses(in: withoutTokens.map { masked in Bytes(masked.utf8) } ?? text) ?? withoutTokens
    }

    /// Text from an app as one masked line, which is safe to show in a terminal or a CI log.
    package var sanitized: String { masked.neutralized }

    /// At most `limit` scalars, with an ellipsis where some are cut. It masks first, since half a secret has no form.
    package func truncated(to limit: Int) -> String {
        // The count of bytes is known at once, and settles most cases.
        guard utf8.count > limit else { return self }
        let masked = masked
        return masked.unicodeScalars.dropFirst(limit).isEmpty
            ? masked : String(masked.unicodeScalars.prefix(limit - 1)) + "…"
    }

    /// Nil if there is none.
    private static func maskingTokens(in text: Bytes) -> String? {
        var result = ""
        var shownUpTo = 0
        tokenSearch.forEachAnchor(in: text) { offset, matcher in
            guard offset >= shownUpTo, let token = matcher.token(at: offset, in: text, isPacked: true) else {
                return true
            }
            result += text.slice(from: shownUpTo, to: token.secretPart.lowerBound).text + URLMask.mask
            shownUpTo = token.secretPart.upperBound
            return true
        }
        return shownUpTo == 0 ? nil : result + text.slice(from: shownUpTo).text
    }

    /// Nil if no word needs a mask.
    private static func maskingAddresses(in text: Bytes) -> String? {
        var result = ""
        var shownUpTo = 0
        var start = 0
        while start < text.count {
            var end = start
            var isOfInterest = false
            while end < text.count, !text[end].isSpace, text[end] != "<" {
                isOfInterest = isOfInterest || text[end].marksAddress
                end += 1
            }
            if isOfInterest, let masked = Word(text.slice(from: start, to: end)).masked {
                result += text.slice(from: shownUpTo, to: start).text + masked
                shownUpTo = end
            }
            start = end + 1
        }
        return shownUpTo == 0 ? nil : result + text.slice(from: shownUpTo).text
    }
}

extension UInt8 {
    /// Every URL with something to mask, and every e-mail address, has one of these.
    fileprivate var marksAddress: Bool { self == "/" || self == "?" || self == "@" }
}

/// Text between spaces, which may be or hold a URL or an e-mail address.
private struct Word {
    /// These show that text which starts like a host is the path of an input, or of a file in an app.
    private static let partsOfFilePaths: [StaticString] = [
        ".app/", ".appex/", ".framework/", ".bundle/", ".lproj/", ".xcarchive", ".dSYM/", ".ipa", ".zip/", "Info.plist",
    ]
    private static let ellipsis: StaticString = "…"

    private let core: Bytes
    /// The punctuation of the sentence around it.
    private let ending: Bytes

    init(_ text: Bytes) {
        var end = text.count
        while end > 0 {
            if text.slice(to: end).ends(with: Self.ellipsis) {
                end -= Self.ellipsis.utf8CodeUnitCount
            } else if text[end - 1].isAny(of: ".,;:!)]}>\"'`\\") {
                end -= 1
            } else {
                break
            }
        }
        core = text.slice(to: end)
        ending = text.slice(from: end)
    }

    /// Nil if nothing is to be masked.
    var masked: String? {
        guard let start = startOfURL else {
            return PersonalData.maskingEmail(in: core).map { masked in masked + ending.text }
        }
        let lead = core.slice(to: start)
        let masked = (PersonalData.maskingEmail(in: lead) ?? lead.text) + URLMask.maskedInFull(core.slice(from: start))
        return masked.utf8.elementsEqual(core) ? nil : masked + ending.text
    }

    /// Where a URL starts: at its `://`, at a host without a scheme, or else at a query.
    private var startOfURL: Int? {
        let pathStart = core.firstIndex { byte in byte == "/" || byte == "?" }
        guard let pathStart else { return nil }
        if core.matches("://", at: pathStart - 1) { return pathStart - 1 }

        let hostStart = core.slice(to: pathStart).lastIndex { byte in byte.isAny(of: "(\"'`=>[") }.map { index in
            index + 1
        }
        var isFilePath: Bool { Self.partsOfFilePaths.contains { part in core.contains(part) } }
        if Self.isAuthority(core.slice(from: hostStart ?? 0, to: pathStart)), !isFilePath { return hostStart ?? 0 }

        let query = core.firstIndex(of: "?").flatMap { mark in core.firstIndex(of: "=", from: mark) == nil ? nil : mark
        }
        return [core.firstIndex(of: "://"), query].compactMap(\.self).min()
    }

    /// Whether it ends in a dotted name or an IPv4 address, with or without a port.
    private static func isAuthority(_ text: Bytes) -> Bool {
        var host = text.slice(from: (text.lastIndex(of: "@") ?? -1) + 1)
        if let colon = host.lastIndex(of: ":") {
            guard host.slice(from: colon + 1).allSatisfy(\.isDigit) else { return false }
            host = host.slice(to: colon)
        }
        guard let dot = host.lastIndex(of: "."), dot > 0 else { return false }
        let lastLabel = host.slice(from: dot + 1)
        let isAddress =
            host.count { byte in byte == "." } == 3 && host.allSatisfy { byte in byte.isDigit || byte == "." }
        return isAddress || (lastLabel.count >= 2 && lastLabel.allSatisfy(\.isLetter))
    }
}

import CheckedBytes
import Hosts
import Redaction
import Support

extension TextSearch {
    /// `://` in UTF-16, from the colon's byte to the last slash's. It reads the same in either byte order.
    static let wideSchemeSeparator: StaticString = ":\0/\0/"

    /// How many characters of a UTF-16 string to read on either side of its colon.
    private enum WideReach {
        static let back = 120
        static let ahead = 512
        /// Shorter, so that a chain of URLs is not read over and over.
        static let aheadOfInnerURL = 80
    }

    /// Records each URL whose colon is in `range`.
    mutating func searchURLs(in matchContext: MatchContext, range: Range<Int>, comments: inout CommentMap) {
        let text = matchContext.text
        let mayHoldWideStrings = matchContext.syntax.mayHoldWideStrings
        var offset = range.lowerBound
        // A URL that starts before this offset is a parameter of another URL.
        var furthestEnd = 0
        while let colon = text.firstIndex(of: ":", from: offset), colon < range.upperBound {
            offset = colon + 1
            let isInner = colon < furthestEnd
            // Java's properties write `http\://`.
            let schemeEnd = text.byte(at: colon - 1) == "\\" ? colon - 1 : colon
            if mayHoldWideStrings, text.matches(Self.wideSchemeSeparator, at: colon) {
                guard !budget.isExceeded else { return }
                furthestEnd = max(furthestEnd, takeWideURL(in: matchContext, colon: colon, isInner: isInner))
            } else if let url = URLCandidate(in: text, colon: schemeEnd), !comments.contains(colon, in: matchContext) {
                guard !budget.isExceeded else { return }
                furthestEnd = max(furthestEnd, take(url, in: matchContext, isInner: isInner))
            }
        }
    }

    /// Records each URL whose colon is written as `&#58;` or `\u003a`, which some encoders do to all punctuation.
    mutating func searchURLsWithEscapedColons(
        in matchContext: MatchContext, range: Range<Int>, comments: inout CommentMap
    ) {
        guard matchContext.syntax != .binary else { return }
        let text = matchContext.text
        for opener in matchContext.syntax == .script ? [UInt8(ascii: "\\")] : [UInt8(ascii: "\\"), UInt8(ascii: "&")] {
            var offset = range.lowerBound
            var furthestEnd = 0
            while let escape = text.firstIndex(of: opener, from: offset), escape < range.upperBound {
                offset = escape + 1
                guard text.byte(at: offset) != ":", let url = URLCandidate(in: text, colon: escape),
                    !comments.contains(escape, in: matchContext)
                else { continue }
                guard !budget.isExceeded else { return }
                furthestEnd = max(furthestEnd, take(url, in: matchContext, isInner: escape < furthestEnd))
            }
        }
    }

    /// Records the URL in the UTF-16 string around the colon, and returns the offset at which that string ends.
    private mutating func takeWideURL(in matchContext: MatchContext, colon: Int, isInner: Bool) -> Int {
        let ahead = isInner ? WideReach.aheadOfInnerURL : WideReach.ahead
        let wide = WideString(around: colon, in: matchContext.text, back: WideReach.back, ahead: ahead)
        if let url = URLCandidate(in: wide.narrowed, colon: wide.anchor),
            !matchContext.isInCertificate(colon..<wide.end)
        {
            _ = take(url, in: MatchContext(wide), isInner: isInner)
        } else {
            budget.spend(on: .examining, length: wide.narrowed.count)
        }
        return wide.end
    }

    /// Finds the URL's bounds and its URL context, and records it. Returns the end of the run of URL characters.
    private mutating func take(_ url: URLCandidate, in matchContext: MatchContext, isInner: Bool) -> Int {
        if !isInner, let end = takeFromDartString(url, in: matchContext) {
            return end
        }
        let runEnd = url.endOfRun(in: matchContext.text, asciiOnly: matchContext.syntax == .binary, isInner: isInner)
        budget.spend(on: .examining, length: runEnd - url.start)

        let storedEnd = matchContext.endByStoredLength(of: url.start..<runEnd)
        var end = storedEnd ?? matchContext.endBeyondSpaces(of: url.start..<runEnd) ?? runEnd
        guard let verdict = verdict(on: url, end: end, hasStoredLength: storedEnd != nil, in: matchContext) else {
            return runEnd
        }
        // In a sentence, the punctuation that follows a URL is not a part of it.
        while verdict.urlContext == .prose, matchContext.text.byte(at: end - 1).isAny(of: ".,;:!") {
            end -= 1
        }
        let mayRunOn = matchContext.mayBePacked && storedEnd == nil
        record(url.unescaped(in: matchContext.text, end: end), scheme: url.scheme, as: verdict, mayRunOn: mayRunOn)
        return runEnd
    }

    /// Records the URL within the bounds of the Dart string that holds it. Nil if it is not in a Dart string.
    private mutating func takeFromDartString(_ url: URLCandidate, in matchContext: MatchContext) -> Int? {
        guard let bounds = matchContext.dartString(around: url.start) else { return nil }
        let string = matchContext.text.slice(bounds)
        guard let urlInString = URLCandidate(in: string, colon: url.colon - bounds.lowerBound) else { return nil }
        return bounds.lowerBound + take(urlInString, in: MatchContext(text: string, syntax: .string), isInner: false)
    }

    // MARK: Classifying

    /// Nil if the URL should be ignored.
    private mutating func verdict(on url: URLCandidate, end: Int, hasStoredLength: Bool, in matchContext: MatchContext)
        -> Verdict?
    {
        let range = url.start..<end
        // "news://" is not a WebSocket URL, unless "ne" ends one packed literal and "ws://" starts the next.
        if url.scheme.isWebSocket, matchContext.text.byte(at: url.start - 1).isLetter {
            return matchContext.mayBePacked
                ? Verdict(urlContext: .prose, hasUnclearBounds: true, needsEntry: true) : nil
        }

        var verdict: Verdict
        if let use = webUse(of: range, in: matchContext) {
            guard !matchContext.isInCommentOfEmbeddedMarkup(range) else { return nil }
            verdict = Verdict(urlContext: .value, webUse: use)
        } else {
            guard let urlContext = matchContext.urlContext(of: range, hasStoredLength: hasStoredLength) else {
                return nil
            }
            verdict = Verdict(urlContext: urlContext)
        }

        let category = category(of: matchContext)
        if matchContext.onlyMentions(range, in: category, webUse: verdict.webUse) {
            return Verdict(urlContext: .prose, needsEntry: category != .writing && category != .tooling)
        }
        // Outside a manifest, the app may offer a library's home page as a link.
        if verdict.urlContext == .value, verdict.webUse == nil,
            matchContext.describesPackage(range, isInManifest: false)
        {
            return Verdict(urlContext: .prose)
        }
        if verdict.urlContext == .prose {
            verdict.hasUnclearBounds = matchContext.mayStartLiteral(at: url.start)
            verdict.needsEntry = matchContext.isInLicence(range)
        }
        return verdict
    }

    private func webUse(of url: Range<Int>, in matchContext: MatchContext) -> WebUse? {
        let isStartPage = matchContext.isServerURL(url) && file.hasSuffix("capacitor.config.json")
        return isStartPage ? .active : matchContext.webUse(of: url)
    }

    // MARK: Recording

    /// Records an unescaped URL, or its prefix up to a plausible host. `mayRunOn` means that the URL may run into the
    /// next literal.
    private mutating func record(_ url: Bytes, scheme: WebScheme, as verdict: Verdict, mayRunOn: Bool) {
        let target = URLTarget(url: url)
        if let target, watchList.covers(target.host) {
            return record(url, to: target, scheme: scheme, as: verdict)
        }
        let isPlausible = target?.isPlausible == true
        if !isPlausible || mayRunOn, let cut = cutAtWatchedDomain(url, writtenHost: isPlausible ? target?.host : nil) {
            return record(cut: cut, scheme: scheme)
        }
        guard !verdict.needsEntry else { return }
        if let target, isPlausible {
            record(url, to: target, scheme: scheme, as: verdict)
        } else if mayRunOn, scheme.isCleartext, let cut = PackedURL(url).cutAfterTopLevelDomain() {
            record(cut: cut, scheme: scheme)
        }
    }

    /// Cuts the URL after a watched domain in its host. `writtenHost` is the uncut host, or nil if that is not
    /// plausible.
    private func cutAtWatchedDomain(_ url: Bytes, writtenHost: Host?) -> Bytes? {
        guard !watchList.isEmpty, let cut = PackedURL(url).cut(afterDomainOf: watchList) else { return nil }
        // `acme.community` does not count as a use of `acme.com`, but `acme.commain.rs` does.
        let cutsLastLabel = !url.slice(from: cut.count).prefix(while: \.isHostCharacter).contains(UInt8(ascii: "."))
        return writtenHost != nil && cutsLastLabel ? nil : cut
    }

    private mutating func record(cut url: Bytes, scheme: WebScheme) {
        guard let target = URLTarget(url: url), target.isPlausible || watchList.covers(target.host) else { return }
        record(url, to: target, scheme: scheme, as: .unclear)
    }

    /// Records a URL, unless it is only an identifier, such as an XML namespace.
    private mutating func record(_ url: Bytes, to target: URLTarget, scheme: WebScheme, as verdict: Verdict) {
        var verdict = verdict
        if verdict.webUse != .active {
            guard !IdentifierURL.isCertain(host: target.host, path: target.path) else { return }
            // Namespaces and placeholders are nearly always written with http.
            if scheme == .http, IdentifierURL.isLikely(host: target.host, path: target.path, url: url) {
                verdict.urlContext = .prose
            }
        }
        let endpoint = HostReferenceSet.Endpoint(
            host: target.host, scheme: scheme, port: target.port, namesMedia: target.namesMedia)
        keep(endpoint, url: URLMask.masked(url.text), as: verdict)
    }
}

import CheckedBytes
import Hosts
import Support

extension TextSearch {
    /// How far a word may extend back before the searched range. This is longer than any host name.
    private static let lookBehind = 256
    /// What precedes the host of a web URL. The URL search has already handled such hosts.
    private static let schemeEndings: [StaticString] = [
        "p://", "ps://", "ws://", "wss://", #":\/\/"#, #"p\://"#, #"ps\://"#,
    ]

    /// Records each watched host name that appears without a scheme and has a dot in `range`.
    mutating func searchHostNames(in matchContext: MatchContext, range: Range<Int>, comments: inout CommentMap) {
        let text = matchContext.text
        var offset = range.lowerBound
        while let dot = text.firstIndex(of: ".", from: offset), dot < range.upperBound, !budget.isExceeded {
            if matchContext.syntax.mayHoldWideStrings, WideString.joinsWords(at: dot, in: text) {
                offset = searchWideHostNames(in: text, around: dot)
                continue
            }
            let run = text.runOfHostCharacters(around: dot, notBefore: offset - Self.lookBehind)
            offset = run.upperBound

            let word = text.droppingTrailingPunctuation(from: run)
            guard word.contains(dot) else { continue }
            var wasTaken = false
            if word.count <= URLTarget.maxHostNameLength, watchList.mayCover(word: word, in: text) {
                wasTaken = comments.contains(dot, in: matchContext) || takeHostName(word, in: matchContext)
            }
            if !wasTaken, matchContext.mayBePacked {
                takePackedHostNames(within: word, firstDot: dot, in: matchContext)
            }
        }
    }

    /// Searches the UTF-16 string around the dot, and returns the offset at which that string ends.
    private mutating func searchWideHostNames(in text: Bytes, around dot: Int) -> Int {
        let wide = WideString(around: dot, in: text, back: Self.lookBehind, ahead: FileWindow.margin / 2)
        var comments = CommentMap()
        searchHostNames(in: MatchContext(wide), range: wide.anchor..<wide.narrowed.count, comments: &comments)
        return wide.end
    }

    /// Returns false if the watch list does not cover the word as a whole.
    private mutating func takeHostName(_ word: Range<Int>, in matchContext: MatchContext) -> Bool {
        guard !isInURLOrMailAddress(word, in: matchContext.text) else { return true }
        budget.spend(on: .examining)
        let name = BareHostName(word: word, in: matchContext.text)
        guard watchList.covers(name.host) else { return false }

        let hasStoredLength = matchContext.endByStoredLength(of: word) == word.upperBound
        let isValue = !name.isTemplate && matchContext.urlContext(of: word, hasStoredLength: hasStoredLength) == .value
        // Among packed literals, the word's first letters may be the end of another literal.
        let startsAfterWord = matchContext.text.byte(at: word.lowerBound - 1).isSpace
        if !isValue, matchContext.mayBePacked, startsAfterWord, !name.isTemplate, name.host.address == nil,
            takePackedHostNames(within: word, firstDot: word.lowerBound, in: matchContext)
        {
            return true
        }
        keep(
            HostReferenceSet.Endpoint(host: name.host), url: name.host.name,
            as: Verdict(urlContext: isValue ? .value : .prose)
        )
        return true
    }

    /// Records each watched domain that appears inside the word, as in `lengthfeed.acme.comrequest`. Returns false if
    /// there is none.
    @discardableResult
    private mutating func takePackedHostNames(within word: Range<Int>, firstDot: Int, in matchContext: MatchContext)
        -> Bool
    {
        let text = matchContext.text
        var foundAny = false
        for dot in firstDot..<word.upperBound where text[dot] == "." {
            let lookUpCount = watchList.lookUpCount(atDot: dot, in: text)
            guard lookUpCount > 0 else { continue }
            guard !budget.isExceeded, !isInURLOrMailAddress(word, in: text) else { break }
            budget.spend(lookUpCount, on: .glancing)
            guard let domain = watchList.domain(withLastDot: dot, in: text) else { continue }
            budget.spend(on: .examining)

            // The start of a subdomain cannot be determined, so it is recorded as `*.domain`.
            let name = text.slice(domain).text
            let host = text.byte(at: domain.lowerBound - 1) == "." ? Host(anySubdomainOf: name) : Host(name)
            let continuesDomain = text.byte(at: domain.upperBound) == "." && domain.upperBound < word.upperBound
            guard !continuesDomain, !text.isInsideNumber(domain) else { continue }
            keep(HostReferenceSet.Endpoint(host: host), url: host.name, as: .unclear)
            foundAny = true
        }
        return foundAny
    }

    private func isInURLOrMailAddress(_ word: Range<Int>, in text: Bytes) -> Bool {
        let start = word.lowerBound
        let isInMailAddress = text.byte(at: start - 1) == "@" && text.byte(at: start - 2).isAlphanumeric
        return isInMailAddress
            || Self.schemeEndings.contains { ending in text.matchesIgnoringCase(ending, before: start) }
    }
}

/// The host that a dotted word names.
private struct BareHostName {
    /// The digits of `%2F`, an encoded slash.
    private static let encodedSlashDigits: StaticString = "2f"

    let host: Host
    /// Whether its first label is filled in at run time, as in `%s.example.com` and `.example.com`.
    let isTemplate: Bool

    init(word: Range<Int>, in text: Bytes) {
        var name = text.slice(word)
        var startsWithPlaceholder = false
        switch text.byte(at: word.lowerBound - 1) {
        case "\\":
            // The first letter belongs to an escape, such as `\n`.
            name = name.slice(from: 1)
        case "%" where name.startsIgnoringCase(with: Self.encodedSlashDigits):
            name = name.slice(from: Self.encodedSlashDigits.utf8CodeUnitCount)
        case "%":
            startsWithPlaceholder = true
        default:
            break
        }

        isTemplate = startsWithPlaceholder || !name.byte(at: 0).isAlphanumeric
        if isTemplate {
            let firstDot = name.firstIndex(of: ".") ?? 0
            host = Host(anySubdomainOf: name.slice(from: firstDot + 1).text)
        } else {
            host = Host(name.text)
        }
    }
}

extension Bytes {
    /// Whether more digits adjoin the IP address, so that it is only part of another address.
    fileprivate func isInsideNumber(_ name: Range<Int>) -> Bool {
        guard self[name.upperBound - 1].isDigit else { return false }
        return byte(at: name.upperBound).isDigit || byte(at: name.lowerBound - 1).isDigit
    }

    fileprivate func runOfHostCharacters(around dot: Int, notBefore earliest: Int) -> Range<Int> {
        var start = dot
        while start > earliest, byte(at: start - 1).isHostCharacter {
            start -= 1
        }
        var end = dot + 1
        while byte(at: end).isHostCharacter {
            end += 1
        }
        return start..<end
    }

    fileprivate func droppingTrailingPunctuation(from run: Range<Int>) -> Range<Int> {
        var end = run.upperBound
        while end > run.lowerBound, !self[end - 1].isAlphanumeric {
            end -= 1
        }
        return run.lowerBound..<end
    }
}

import CheckedBytes

/// Finds the end of the host in a URL that runs into the next literal, as in `http://feed.acme.comrequest`.
struct PackedURL {
    /// These top-level domains are accepted before the last label too, since the next literal may have dots of its own.
    private static let commonestDomains: [StaticString] = ["com", "net", "org"]
    /// Top-level domains that few words start with. Most country codes are left out, since nearly any word starts with
    /// one.
    private static let distinctDomains: [StaticString] = [
        "cloud", "info", "com", "net", "org", "edu", "gov", "app", "dev", "xyz", "biz",
        "io", "ai", "tv", "cn", "jp", "kr", "ru", "uk", "eu", "nl", "de", "fr",
    ]
    private static let labelsOfAddress = 4

    private let url: Bytes
    /// The run of characters that a host name could hold.
    private let name: Range<Int>

    /// `url` is unescaped.
    init(_ url: Bytes) {
        self.url = url
        let authority = (url.firstIndex(of: URLParts.schemeSeparator) ?? 0) + URLParts.schemeSeparator.utf8CodeUnitCount
        let parts = URLParts(afterScheme: url.slice(from: authority))
        let start = url.count - parts.tail.count - parts.hostAndPort.count
        let length = parts.hostAndPort.prefix { byte in byte.isHostCharacter || byte.isAny(of: "%@{}$") }.count
        name = start..<start + length
    }

    /// The URL up to the end of a watched domain in its host, if further letters directly follow that domain.
    func cut(afterDomainOf watchList: WatchList) -> Bytes? {
        for dot in dots {
            guard let domain = watchList.domain(withLastDot: dot, in: url.slice(to: name.upperBound)) else { continue }
            let startsLabel = domain.lowerBound == name.lowerBound || url[domain.lowerBound - 1] == "."
            let next = url.byte(at: domain.upperBound)
            if startsLabel, domain.upperBound < name.upperBound, next != "." {
                return url.slice(to: domain.upperBound)
            }
        }
        return nil
    }

    /// The URL as far as a well-known top-level domain, or the last number of an address.
    func cutAfterTopLevelDomain() -> Bytes? {
        let dots = dots
        if dots.count >= Self.labelsOfAddress - 1, url.byte(at: name.lowerBound).isDigit {
            let lastNumber = dots[Self.labelsOfAddress - 2] + 1
            let digitCount = url.slice(from: lastNumber).prefix(while: \.isDigit).count
            if digitCount > 0 { return url.slice(to: lastNumber + digitCount) }
        }
        // Skip the second label, which is more often a company's name: `api.company.iorequest` must not become
        // `api.com`.
        for dot in dots.dropFirst().reversed() {
            if let cut = cut(afterAnyOf: Self.commonestDomains, following: dot) { return cut }
        }
        return dots.last.flatMap { dot in cut(afterAnyOf: Self.distinctDomains, following: dot) }
    }

    private var dots: [Int] { name.prefix(URLTarget.maxHostNameLength).filter { offset in url[offset] == "." } }

    private func cut(afterAnyOf domains: [StaticString], following dot: Int) -> Bytes? {
        guard let domain = domains.first(where: { domain in url.matches(domain, at: dot + 1) }) else { return nil }
        let end = dot + 1 + domain.utf8CodeUnitCount
        return end < name.upperBound && url[end] != "." ? url.slice(to: end) : nil
    }
}

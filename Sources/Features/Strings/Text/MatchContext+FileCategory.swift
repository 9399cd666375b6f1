import CheckedBytes

/// Decides which URLs are only mentions, given the file's category.
extension MatchContext {
    /// Tags that follow text which a page only displays.
    private static let textEndings: [StaticString] = [
        "</p>", "</div>", "</li>", "</td>", "</dd>", "</pre>", "</code>", "</span>", "</font>", "</small>", "</b>",
        "</strong>", "</i>", "</em>", "</h1>", "</h2>", "</h3>", "</h4>", "</h5>", "</h6>", "<br",
    ]
    /// How many bytes to search backwards for a `<script` tag in an SVG.
    private static let scriptReach = 4096

    /// Whether a file of this category only mentions the URL, even if the URL looks like a value.
    func onlyMentions(_ url: Range<Int>, in category: FileCategory, webUse: WebUse?) -> Bool {
        switch category {
        case .working:
            return false
        case .writing, .source, .tooling:
            return true
        case .licencePage:
            let next = firstNonSpace(from: url.upperBound)
            return Self.textEndings.contains { ending in text.matchesIgnoringCase(ending, at: next) }
        case .manifest:
            return describesPackage(url, isInManifest: true) || text.slice(url).ends(with: ".tgz")
        case .drawing:
            return webUse == nil && !isLoadedByDrawing(url)
        }
    }

    private func isLoadedByDrawing(_ url: Range<Int>) -> Bool {
        let lead = string(before: url.lowerBound, reach: Self.scriptReach)
        if lead.slice(from: lead.count - "url('".utf8.count).contains("url(") {
            return true
        }
        guard let script = lead.firstIndex(of: "<script") else { return false }
        return lead.firstIndex(of: "</script", from: script) == nil
    }
}

import CheckedBytes
import Hosts
import Support

/// Finds the URLs and the watched host names in the text of one file.
///
/// This is where a full scan spends its time. It jumps from colon to colon and from dot to dot, and until it has a
/// hit it works with offsets alone: a slice would retain its memory, and an array or a String would allocate.
struct TextSearch {
    let watchList: WatchList
    let budget: Budget
    /// The file category of the text being searched. Most files have no URL, so it is computed at the first URL.
    var knownCategory: FileCategory?
    private var found: HostReferenceSet

    /// `file` is the file's name in reports.
    init(file: String, watchList: WatchList, budget: Budget) {
        self.watchList = watchList
        self.budget = budget
        found = HostReferenceSet(file: file)
    }

    var file: String { found.file }

    func allReferences() throws(InputError) -> [HostReference] {
        try found.allReferences()
    }

    /// Records the matches in `owned`, which by default is the whole text. The rest is only context, and is searched as
    /// part of a neighbouring window.
    mutating func search(_ text: Bytes, syntax: Syntax, owned: Range<Int>? = nil) {
        let matchContext = MatchContext(text: text, syntax: syntax)
        let range = owned ?? text.indices
        var comments = CommentMap()
        searchURLs(in: matchContext, range: range, comments: &comments)
        searchURLsWithEscapedColons(in: matchContext, range: range, comments: &comments)
        if !watchList.isEmpty {
            searchHostNames(in: matchContext, range: range, comments: &comments)
        }
    }

    /// Searches text that is not in UTF-8.
    mutating func search(_ text: Bytes, encoding: TextEncoding, syntax: Syntax) {
        search(Bytes(encoding.toUTF8(text)), syntax: syntax)
    }

    mutating func category(of matchContext: MatchContext) -> FileCategory {
        let category =
            knownCategory ?? FileCategory(of: matchContext.text, syntax: matchContext.syntax, path: Bytes(file.utf8))
        knownCategory = category
        return category
    }

    /// `url` is masked already.
    mutating func keep(_ endpoint: HostReferenceSet.Endpoint, url: String, as verdict: Verdict) {
        let countBefore = found.count
        found.insert(
            endpoint, urlContext: verdict.urlContext, url: url, webUse: verdict.webUse,
            hasUnclearBounds: verdict.hasUnclearBounds)
        if found.count > countBefore {
            budget.spend(on: .keeping, length: url.utf8.count + endpoint.host.name.utf8.count)
        }
    }
}

extension TextSearch {
    /// The classification of a URL or a host name, based on the bytes around it.
    struct Verdict {
        var urlContext: HostReference.URLContext
        var webUse: WebUse?
        var hasUnclearBounds = false
        /// Whether the match is so uncertain that it is recorded only if the watch list covers its host.
        var needsEntry = false

        static let unclear = Verdict(urlContext: .prose, hasUnclearBounds: true)
    }
}

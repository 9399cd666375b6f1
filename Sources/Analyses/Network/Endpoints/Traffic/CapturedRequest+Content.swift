import Captures
import Strings

extension CapturedRequest {
    private static let scriptTypes: Set = [
        "text/javascript", "application/javascript", "application/x-javascript", "text/ecmascript",
        "application/ecmascript",
    ]
    private static let pageTypes: Set = ["text/html", "application/xhtml+xml"]

    /// Whether web content loaded the response as a script, a frame or a page.
    ///
    /// The response's content type alone is not enough, because many APIs label their data as a script or as HTML.
    var loadsActiveContent: Bool {
        guard let responseType else { return false }
        let namesWebEngine = userAgent?.contains("Mozilla/")
        if Self.scriptTypes.contains(responseType) { return namesWebEngine ?? true }
        guard Self.pageTypes.contains(responseType) else { return false }
        // A web view puts `text/html` first in its Accept header only when it navigates.
        guard let accept else { return namesWebEngine ?? false }
        return accept.hasPrefix("text/html") && namesWebEngine != false
    }
}

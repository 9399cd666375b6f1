import Captures
import Strings

extension CapturedRequest {
    private static let scriptTypes: Set = [
        "text/javascript", "application/javascript", "application/x-javascript", "text/ecmascript",
        "application/ecmascript",
    ]
    private static let pageTypes: Set = ["text/html", "application/xhtml+xml"]

    /// Whether web content loaded it as a script, a frame or a page.
    ///
    /// The answer's type alone is not enough: many an API labels its data as a script or as HTML.
    var loadsActiveContent: Bool {
        guard let responseType else { return false }
        let namesWebEngine = userAgent?.contains("Mozilla/")
        if Self.scriptTypes.contains(responseType) { return namesWebEngine ?? true }
        guard Self.pageTypes.contains(responseType) else { return false }
        // A web view asks for HTML first only when it navigates.
        guard let accept else { return namesWebEngine ?? false }
        return accept.hasPrefix("text/html") && namesWebEngine != false
    }
}

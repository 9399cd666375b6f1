/// A way to load a URL that ATS governs. The raw value is the name on the command line.
package enum LoadingAPI: String, CaseIterable, Sendable {
    case urlSession = "urlsession"
    case webView = "webview"
    case media

    /// The API's name, for use in a sentence.
    package var title: String {
        switch self {
        case .urlSession: "URLSession"
        case .webView: "a web view"
        case .media: "AVFoundation"
        }
    }
}

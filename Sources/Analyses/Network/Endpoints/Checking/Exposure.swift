import Redaction
import Strings
import Support

/// What is at stake if someone on the network reads or changes the request for a URL. The worst case comes first.
enum Exposure: Comparable, Hashable {
    /// Web content executes the response.
    case code
    /// A captured request carried credentials, or the URL has a user.
    case credentials
    /// The path suggests a login, a payment or an update.
    case sensitivePath
    case unknown
    /// A picture, a style sheet, a font or a stream.
    case asset

    private static let sensitiveWords = [
        "login", "logon", "signin", "sign_in", "sign-in", "signup", "register", "auth", "token", "passw", "session",
        "account", "user", "pay", "checkout", "order", "upload", "update", "admin",
    ]
    private static let assetEndings = [
        ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".ico", ".css", ".ttf", ".otf", ".woff", ".woff2", ".eot",
    ]

    init(of reference: HostReference) {
        if reference.isActiveContent {
            self = .code
        } else if !reference.credentialFields.isEmpty || reference.url.contains("://\(URLMask.mask)@") {
            self = .credentials
        } else {
            self.init(ofPath: Self.path(of: reference.url), namesMedia: reference.namesMedia)
        }
    }

    private init(ofPath path: String, namesMedia: Bool) {
        let withoutQuery = path.components(separatedBy: "?")[0]
        if namesMedia || Self.assetEndings.contains(where: withoutQuery.hasSuffix) {
            self = .asset
        } else if Self.sensitiveWords.contains(where: path.contains) {
            self = .sensitivePath
        } else {
            self = .unknown
        }
    }

    /// Everything after the host, in lower case.
    private static func path(of url: String) -> String {
        let slashesBeforePath = 3
        let parts = url.utf8.split(
            separator: UInt8(ascii: "/"), maxSplits: slashesBeforePath, omittingEmptySubsequences: false)
        return String(decoding: parts.dropFirst(slashesBeforePath).joined(), as: UTF8.self).lowercased()
    }
}

import CheckedBytes
import Hosts
import Redaction
import Support

/// One entry of a list of places to which a web view may go, such as `https://*.example.com/*`.
struct NavigationPattern: Sendable {
    private static let webSchemes: Set = ["*", "http", "https"]

    let text: String

    init(_ text: String) {
        self.text = text
    }

    /// Whether anyone can own a host that it matches: it is all wildcards, or those and a top-level domain.
    /// A port or a path does not help, since the host's owner chooses them.
    var admitsStrangers: Bool {
        guard let labels = webHost?.components(separatedBy: "."), let last = labels.last else { return false }
        guard labels.dropLast().allSatisfy({ label in label == "*" }) else { return false }
        if last == "*" { return true }
        let example = Host("example.\(last)")
        return labels.count > 1 && example.hasKnownSuffix && !example.isUnderPrivateSuffix
    }

    /// Nil for a scheme such as `tel` or `data`, which loads nothing from a server.
    private var webHost: String? {
        var rest = text.lowercased().utf8.filter { byte in !byte.isSpace }[...]
        let scheme = rest.prefix { byte in !byte.isAny(of: ":/") }
        let afterScheme = rest.dropFirst(scheme.count)
        let hasPort = afterScheme.dropFirst().first?.isDigit == true
        if afterScheme.first == UInt8(ascii: ":"), !hasPort {
            guard Self.webSchemes.contains(String(decoding: scheme, as: UTF8.self)) else { return nil }
            rest = afterScheme.dropFirst().drop { byte in byte == "/" }
        }
        return String(decoding: rest.prefix { byte in !byte.isAny(of: ":/") }, as: UTF8.self)
    }
}

/// The patterns by which one config lets a web view go to a stranger's page.
struct OpenNavigation: Sendable {
    private static let maxPatterns = 8

    /// Fit for a report.
    let patterns: [String]

    init(_ patterns: [NavigationPattern]) {
        self.patterns = patterns.map(\.text).uniqued().prefix(Self.maxPatterns).map(URLMask.masked)
    }
}

import CheckedBytes
import Support

/// The parts of a URL that decide where a request goes.
package struct WebAddress: Sendable {
    private static let webSchemes = ["http", "https", "ws", "wss"]

    /// In lower case.
    package let scheme: String
    package let host: Host
    /// Nil where the URL names none.
    package let port: Int?

    /// Reads a whole URL, as typed or captured. Without a scheme it is taken as HTTPS.
    package init?(_ url: String) {
        var rest = Bytes(url.utf8)
        if let schemeEnd = Self.endOfScheme(in: rest) {
            scheme = rest.slice(to: schemeEnd).text.lowercased()
            rest = rest.slice(from: schemeEnd + "://".utf8.count)
        } else {
            scheme = "https"
        }

        guard let authority = Authority(Self.hostAndPort(atStartOf: rest)) else { return nil }
        host = authority.host
        port = authority.port
    }

    /// Parses what a user typed: an HTTP or WebSocket URL, or a bare host with an optional port and path.
    ///
    /// Any other scheme, or a mistyped scheme, gives nil. Otherwise `http:/a.com` would be read as a host named "http".
    package init?(typed url: String) {
        self.init(url)
        guard Self.webSchemes.contains(scheme), !Self.webSchemes.contains(host.name) else { return nil }

        let text = Bytes(url.utf8)
        guard Self.endOfScheme(in: text) == nil else { return }
        let authority = Self.authority(atStartOf: text)
        // As in mailto:me@a.com, file:/a and htp//a.com.
        let resemblesScheme =
            authority.contains("@") || authority.ends(with: ":") || text.matches("//", at: authority.count)
        if resemblesScheme { return nil }
    }

    /// Nil if the URL has no scheme. A later `://`, as in a query, does not end a scheme.
    private static func endOfScheme(in url: Bytes) -> Int? {
        guard let end = url.firstIndex(of: "://"), url.slice(to: end).allSatisfy(\.isAlphanumeric) else { return nil }
        return end
    }

    /// The text before the path, query or fragment.
    private static func authority(atStartOf text: Bytes) -> Bytes {
        // Browsers treat a backslash as a slash.
        let end = text.firstIndex { byte in byte.isAny(of: "/?#\\") }
        return text.slice(to: end ?? text.count)
    }

    /// The authority without a user name or password.
    private static func hostAndPort(atStartOf text: Bytes) -> String {
        let authority = authority(atStartOf: text)
        guard let userEnd = authority.lastIndex(of: "@") else { return authority.text }
        return authority.slice(from: userEnd + 1).text
    }
}

/// `HOST` or `HOST:PORT`, with an IPv6 address in brackets.
private struct Authority {
    let host: Host
    let port: Int?

    init?(_ text: String) {
        // The host, and what follows it if anything does.
        let parts: [String]
        if text.hasPrefix("[") {
            parts = String(text.dropFirst()).components(separatedBy: "]")
            let withoutZone = parts[0].components(separatedBy: "%")[0]
            host = Host(withoutZone)
            guard host.address?.isV6 == true else { return nil }
        } else {
            parts = text.components(separatedBy: ":")
            host = Host(parts[0])
            guard DomainPattern(key: host.name, isSource: true).host != nil else { return nil }
        }
        guard parts.count <= 2 else { return nil }

        let afterHost = parts.dropFirst().first ?? ""
        let portText = afterHost.drop { character in character == ":" }
        if portText.isEmpty {
            port = nil
        } else {
            guard let number = UInt16(portText) else { return nil }
            port = Int(number)
        }
    }
}

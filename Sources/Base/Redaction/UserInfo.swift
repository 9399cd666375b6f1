import CheckedBytes

/// Finds the user and password of a URL. People write passwords unescaped, so one may hold `@`, `/`, `?` or `#`.
package enum UserInfo {
    /// The offset of the `@` that ends the user and password. `text` is what follows the `://`.
    package static func end(in text: Bytes) -> Int? {
        let authorityEnd = text.firstIndex { byte in byte.isAny(of: "/?#") } ?? text.count
        let authority = text.slice(to: authorityEnd)
        let atSign = authority.indices.last { offset in isAtSign(at: offset, in: text) }
        guard authority.contains(":") else { return atSign }

        let server = Server(authority.slice(from: (atSign ?? -1) + 1))
        if server.isEvident { return atSign }

        // The apparent host may really be the start of a password, in which case the `@` comes later.
        let laterAtSigns = (authorityEnd..<text.count).filter { offset in isAtSign(at: offset, in: text) }
        let beforeServer = laterAtSigns.first { offset in Server(after: offset, in: text).isEvident }
        guard server.hasValidPort else { return beforeServer ?? laterAtSigns.first ?? atSign }

        // As in `nas:8080/login?user=bob@a.com`, where the first host is the true one.
        guard let beforeServer, !text.slice(from: authorityEnd, to: beforeServer).contains("=") else { return atSign }
        return beforeServer
    }

    /// Whether what follows a host's colon is a number, or a placeholder for one.
    static func isPort(_ text: Bytes) -> Bool {
        text.allSatisfy(\.isDigit) || placeholderStarts.contains { start in text.starts(with: start) }
    }

    private static let placeholderStarts: [StaticString] = ["%@", "%d", "%i", "%l", "%s", "%u", "%h", "${", "$(", "{"]

    /// The `@` of `%@` is a placeholder.
    private static func isAtSign(at offset: Int, in text: Bytes) -> Bool {
        text[offset] == "@" && text.byte(at: offset - 1) != "%"
    }
}

/// A candidate for the host and port of a URL.
private struct Server {
    /// What follows the `@` in the name of an image, as in `logo@2x.png`.
    private static let imageScales: [StaticString] = ["1x.", "2x.", "3x."]

    private let name: Bytes
    let hasValidPort: Bool

    init(_ text: Bytes) {
        let isIPv6 = text.starts(with: "[")
        let colon = isIPv6 ? text.count : text.firstIndex(of: ":") ?? text.count
        name = text.slice(to: colon)
        hasValidPort = UserInfo.isPort(text.slice(from: colon + 1))
    }

    init(after atSign: Int, in text: Bytes) {
        let rest = text.slice(from: atSign + 1)
        let end = rest.firstIndex { byte in byte.isAny(of: "/?#@") } ?? rest.count
        self.init(rest.byte(at: end) == "@" ? .empty : rest.slice(to: end))
    }

    /// Whether the text is clearly a host, and not a user name or part of a password.
    var isEvident: Bool {
        guard hasValidPort, !Self.imageScales.contains(where: { scale in name.starts(with: scale) }) else {
            return false
        }
        return name.contains(".") || name.starts(with: "[") || name.equals("localhost")
    }
}

import CheckedBytes
import Hosts
import Support

/// An entry of a web view's allow list that matches hosts which anyone can own. A port or a path does not help, since
/// the host's owner chooses them.
struct OpenPattern: Sendable {
    let text: String
    /// The public suffix under which it admits every name. Nil if it is not bound to one.
    fileprivate let suffix: String?

    /// Reads the pattern as cordova-ios does in `CDVAllowList`, which takes what it can parse and ignores the rest.
    init?(cordova text: String) {
        var rest = Bytes(text.utf8)
        let scheme = rest.byte(at: 0) == "*" ? 1 : Self.lengthOfScheme(in: rest)
        if scheme > 0, rest.byte(at: scheme) == ":" {
            guard ["*", "http", "https"].contains(rest.slice(to: scheme).text.lowercased()) else { return nil }
            rest = rest.slice(from: scheme + 1)
            for _ in 1...2 where rest.byte(at: 0) == "/" { rest = rest.slice(from: 1) }
        }
        let hasSubdomains = rest.starts(with: "*.")
        let name = rest.slice(from: hasSubdomains ? 2 : 0).prefix { byte in !byte.isAny(of: "*/:") }
        // Without a name, as in `*acme.com` and `https://`, it compares no host at all.
        let suffix = name.isEmpty ? nil : String(decoding: name, as: UTF8.self).lowercased()
        guard suffix.map({ suffix in hasSubdomains && Self.isOpenToAnyone(suffix) }) ?? true else { return nil }
        self.text = text
        self.suffix = suffix
    }

    /// Reads the pattern as Capacitor does in `shouldAllowNavigation`, which compares it with a bare host, label by label.
    init?(capacitor text: String) {
        let labels = text.lowercased().split(separator: ".").map(String.init)
        guard !text.utf8.contains(where: { byte in byte.isAny(of: ":/ ") }), let star = labels.lastIndex(of: "*") else {
            return nil
        }
        let suffix = star == labels.count - 1 ? nil : labels[(star + 1)...].joined(separator: ".")
        guard suffix.map(Self.isOpenToAnyone) ?? true else { return nil }
        self.text = text
        self.suffix = suffix
    }

    /// Whether it admits all the hosts that `other` does.
    func covers(_ other: OpenPattern) -> Bool {
        suffix.map { suffix in other.suffix.map { name in Host(name).isWithin(suffix) } ?? false } ?? true
    }

    private static func lengthOfScheme(in text: Bytes) -> Int {
        guard text.byte(at: 0).isLetter else { return 0 }
        return text.prefix { byte in byte.isAlphanumeric || byte.isAny(of: "+-.") }.count
    }

    private static func isOpenToAnyone(_ suffix: String) -> Bool {
        let example = Host("example.\(suffix)")
        return Host(suffix).isPublicSuffix && example.hasKnownSuffix && !example.isUnderPrivateSuffix
    }
}

/// The patterns by which one config lets a web view go to a stranger's page.
struct OpenNavigation: Sendable {
    private static let maxPatterns = 8

    /// Those that admit any host come first.
    let patterns: [OpenPattern]

    init(_ all: [OpenPattern]) {
        let widestFirst = all.filter { pattern in pattern.suffix == nil } + all
        patterns = Array(widestFirst.uniqued(by: \.text).prefix(Self.maxPatterns))
    }
}

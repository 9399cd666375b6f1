import Support

/// The host of a request: a name in lower case, or an address.
///
/// A name may start with `*.`, which represents any subdomain that no policy entry names. No domain key can match the
/// `*` label itself.
package struct Host: Hashable, Comparable, Sendable, CustomStringConvertible {
    /// For an address, its canonical text.
    package let name: String
    /// Nil for a name.
    package let address: IPAddress?

    package init(_ text: String) {
        address = IPAddress(text)
        name = address?.description ?? text.lowercased()
    }

    package init(_ address: IPAddress) {
        self.address = address
        name = address.description
    }

    package init(anySubdomainOf domain: String) {
        self.init("*." + domain)
    }

    /// A public host that no policy names.
    package static let unlisted = Host("*.*")

    package var description: String { name }

    package var isWildcard: Bool { name.utf8.first == UInt8(ascii: "*") }

    /// The name, followed by the port unless that is 443.
    package func name(onPort port: Int) -> String {
        port == DefaultPort.https ? name : "\(nameInURL):\(port)"
    }

    /// The name as a URL writes it, with an IPv6 address in brackets.
    package var nameInURL: String {
        address?.isV6 == true ? "[\(name)]" : name
    }

    package var nameWithoutTrailingDot: String {
        name.hasSuffix(".") ? String(name.dropLast()) : name
    }

    package static func < (left: Host, right: Host) -> Bool {
        left.name.precedes(right.name)
    }
}

// MARK: Domains

extension Host {
    private static let countryCodeLength = 2

    /// Each parent domain, nearest first. For a name with a trailing dot, the last element is the empty string.
    package var ancestors: [String] {
        guard address == nil else { return [] }
        var ancestors: [String] = []
        var rest = name.utf8[...]
        while let dot = rest.firstIndex(of: UInt8(ascii: ".")) {
            rest = rest[dot...].dropFirst()
            ancestors.append(String(decoding: rest, as: UTF8.self))
        }
        return ancestors
    }

    /// Whether the host is `domain` or one of its subdomains.
    package func isWithin(_ domain: String) -> Bool {
        name == domain || (address == nil && name.hasSuffix("." + domain))
    }

    /// `com` for `a.com`, with or without a trailing dot.
    package var lastLabel: String {
        nameWithoutTrailingDot.lastComponent(separatedBy: ".")
    }

    /// Whether anyone can register names under it: `com`, `co.uk`, `cloudfront.net`, or any single label.
    package var isPublicSuffix: Bool { PublicSuffixList.contains(nameWithoutTrailingDot) }

    /// Whether its last label is a real top-level domain.
    package var hasKnownSuffix: Bool {
        let topLevelDomain = lastLabel
        if PublicSuffixList.containsRegistry(topLevelDomain) { return true }

        // The Public Suffix List has some country codes, such as `za`, only as second-level suffixes.
        guard topLevelDomain.utf8.count == Self.countryCodeLength else { return false }
        return ancestors.contains { domain in domain.contains(ascii: ".") && Host(domain).isPublicSuffix }
    }
}

// MARK: Local and private hosts

extension Host {
    /// `internal` and `test` are left out: a hostile Wi-Fi network can resolve names under those.
    private static let privateSuffixes = ["localhost", "local", "onion"]

    /// Whether ATS exempts the host from iOS 10 on: an unqualified name, `*.local` or a local address.
    package var isLocal: Bool {
        if let address { return address.isLocal }
        let isUnqualified = !name.contains(ascii: ".") && !name.isBuildVariable
        return isUnqualified || nameWithoutTrailingDot.hasSuffix(".local")
    }

    /// Whether the host is off the public internet.
    package var isPrivate: Bool {
        if let address { return address.isPrivate }
        return isLocal || isUnderPrivateSuffix
    }

    /// Whether its last label keeps it, and all its subdomains, off the public internet.
    package var isUnderPrivateSuffix: Bool { Self.privateSuffixes.contains(lastLabel) }
}

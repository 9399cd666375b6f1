import Hosts

/// The hosts that the probe may contact. Host names come from an untrusted app, so nothing is allowed by default.
package struct Scope: Sendable {
    /// Where a connection goes, once redirects are applied.
    struct Route {
        let host: Host
        let port: Int
        /// Whether the host comes from `--connect-to`, and so was chosen by the user rather than by the app.
        let isChosenByUser: Bool
    }

    private var domains: [String] = []
    private var ranges: [AddressRange] = []
    /// The first matching redirect applies. A redirect does not bring a host into scope.
    package var redirects: [Redirect] = []

    package init() {}

    /// Whether nothing is allowed.
    package var isEmpty: Bool { domains.isEmpty && ranges.isEmpty }

    /// Whether some address or range is allowed.
    package var hasAddresses: Bool { !ranges.isEmpty }

    /// Adds a name with its subdomains, an address or a range. Returns false if the text is none of those.
    package mutating func allow(_ text: String) -> Bool {
        let pattern = DomainPattern(key: text.lowercased(), isSource: false)
        switch pattern.target {
        case .name(let name) where !name.isEmpty:
            domains.append(name)
            return true
        case .addresses(let range):
            ranges.append(range)
            return true
        case .name, .variable, .nothing:
            return false
        }
    }

    /// Whether the host may be probed.
    package func covers(_ host: Host) -> Bool {
        if let address = host.address { return allows(address) }
        return domains.contains(where: host.isWithin)
    }

    /// Whether an allowed name may resolve to this address. A non-public address must be allowed explicitly.
    package func mayFollow(to address: IPAddress) -> Bool {
        address.isGloballyRoutable || allows(address)
    }

    func route(to host: Host, port: Int) -> Route {
        guard let redirect = redirects.first(where: { redirect in redirect.matches(host, port: port) }) else {
            return Route(host: host, port: port, isChosenByUser: false)
        }
        return Route(
            host: redirect.newHost ?? host,
            port: redirect.newPort ?? port,
            isChosenByUser: redirect.newHost != nil)
    }

    private func allows(_ address: IPAddress) -> Bool {
        ranges.contains { range in range.contains(address.unmapped) }
    }
}

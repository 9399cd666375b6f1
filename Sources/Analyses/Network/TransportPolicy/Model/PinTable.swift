import Hosts

/// The entries of `NSPinnedDomains`, indexed by host.
package struct PinTable: Sendable {
    /// Every entry, in the order of the plist.
    package let domains: [PinnedDomain]
    /// The entries without a fault.
    package let working: [PinnedDomain]
    private let enforcedByName: [String: [PinnedDomain]]

    init(_ domains: [PinnedDomain]) {
        self.domains = domains
        working = domains.filter(\.isWorking)
        enforcedByName = Dictionary(grouping: domains.filter(\.isEnforced)) { domain in
            domain.pattern.host?.name ?? ""
        }
    }

    /// The entries that pin or block a host: its own and its parent's. For pins, `NSIncludesSubdomains` covers only one
    /// level of subdomains.
    package func applying(to host: Host) -> [PinnedDomain] {
        guard !enforcedByName.isEmpty else { return [] }
        let own = enforcedByName[host.name, default: []]
        guard let parent = host.ancestors.first else { return own }
        let inherited = enforcedByName[parent, default: []].filter(\.includesSubdomains)
        return own + inherited
    }
}

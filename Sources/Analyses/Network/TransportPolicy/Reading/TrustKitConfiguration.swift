import CheckedBytes
import Cryptography
import Hosts
import Plist
import Redaction
import Support

/// The pins that the TrustKit library reads from an Info.plist, by the rules of its `parse_configuration.m`.
struct TrustKitConfiguration {
    private struct Domain {
        let name: String
        let includesSubdomains: Bool
        /// Whether it only takes a subdomain out of its parent's policy.
        let isExclusion: Bool
        let enforcesPins: Bool
        let expiry: Day?
    }

    /// In the order of the plist. Empty if TrustKit rejects any of them, since it then does not start.
    private var domains: [Domain] = []
    private var domainsByName: [String: Domain] = [:]

    init(in document: PlistDocument) {
        let winner = document.duplicateWinner
        let listed = document["TSKConfiguration"]?.entries?.entry("TSKPinnedDomains", keeping: winner)
        let entries = listed?.value.entries?.resolved(keeping: winner) ?? []
        let parsed = entries.compactMap { entry in
            Self.domain(entry.key, settings: entry.value.entries?.resolved(keeping: winner) ?? [])
        }
        guard parsed.count == entries.count else { return }
        domainsByName = parsed.keyed(by: \.name)
        let lacksParent = parsed.contains { domain in domain.isExclusion && parent(of: Host(domain.name)) == nil }
        if lacksParent { domainsByName = [:] } else { domains = parsed }
    }

    func enforcedDomains(on today: Day) -> [DeclaredPins.Domain] {
        // Names are compared as plain text, so a star is no wildcard.
        domains.filter { domain in isEnforced(domain, on: today) && !domain.name.contains(ascii: "*") }.map { domain in
            DeclaredPins.Domain(name: domain.name, includesSubdomains: domain.includesSubdomains, enforcer: .trustKit)
        }
    }

    func enforcesPins(for host: Host, on today: Day) -> Bool {
        guard !domains.isEmpty else { return false }
        let own = host.isWildcard ? nil : domainsByName[host.name]
        return (own ?? parent(of: host)).map { domain in isEnforced(domain, on: today) } ?? false
    }

    private func isEnforced(_ domain: Domain, on today: Day) -> Bool {
        domain.enforcesPins && domain.expiry.map { expiry in expiry > today } ?? true
    }

    /// The nearest parent domain that includes subdomains. It must be under the same public suffix as the host.
    private func parent(of host: Host) -> Domain? {
        let withinSuffix = host.ancestors.prefix { name in !Host(name).isPublicSuffix }
        return withinSuffix.compactMap { name in domainsByName[name] }.first(where: \.includesSubdomains)
    }

    /// Nil where TrustKit raises an exception.
    private static func domain(_ name: String, settings: [PlistEntry]) -> Domain? {
        let values = settings.keyed(by: \.key).mapValues(\.value)
        func flag(_ key: String) -> Bool? { values[key].map(boolValue) }

        guard Host(name).hasKnownSuffix else { return nil }
        let isExclusion = flag("TSKExcludeSubdomainFromParentPolicy") ?? false
        let domain = Domain(
            name: name, includesSubdomains: flag("TSKIncludeSubdomains") ?? false, isExclusion: isExclusion,
            enforcesPins: !isExclusion && flag("TSKEnforcePinning") ?? true,
            expiry: values["TSKExpirationDate"]?.string.flatMap(Day.init))
        if isExclusion { return settings.count == 1 ? domain : nil }
        if domain.includesSubdomains, Host(name).isPublicSuffix { return nil }

        let pins = (values["TSKPublicKeyHashes"]?.elements ?? []).map { pin in
            pin.string.flatMap { text in Base64.decode(text) }
        }
        let areDigests = pins.allSatisfy { pin in pin?.count == SHA256.byteCount }
        // A pin that is enforced needs a backup.
        let minPinCount = domain.enforcesPins ? 2 : 1
        guard areDigests, Set(pins).count >= minPinCount else { return nil }
        return domain
    }

    /// As `boolValue` of NSNumber and NSString.
    private static func boolValue(of value: PlistValue) -> Bool {
        switch value {
        case .boolean(let flag): flag
        case .integer(let number): number != 0
        case .real(let number): number != 0
        default: value.string?.utf8.first { byte in !byte.isAny(of: " +-0") }?.isAny(of: "YyTt123456789") ?? false
        }
    }
}

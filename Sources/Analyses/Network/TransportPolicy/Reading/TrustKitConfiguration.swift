import Hosts
import Plist
import Redaction
import Support

/// The pins that the TrustKit library reads from an Info.plist.
struct TrustKitConfiguration {
    private let duplicateWinner: DuplicateWinner
    /// The entries of `TSKPinnedDomains`, in the order of the plist.
    private let entries: [PlistEntry]
    private let domainsByName: [String: PlistValue]

    init(in document: PlistDocument) {
        duplicateWinner = document.duplicateWinner
        let domains = document["TSKConfiguration"]?.entries?.entry("TSKPinnedDomains", keeping: duplicateWinner)
        entries = domains?.value.entries?.resolved(keeping: duplicateWinner) ?? []
        domainsByName = entries.keyed(by: \.key).mapValues(\.value)
    }

    func enforcedDomains(on today: Day) -> [DeclaredPins.Domain] {
        entries.filter { entry in isEnforced(entry.value, on: today) }.map { entry in
            DeclaredPins.Domain(
                name: URLMask.maskedIfURL(entry.key), includesSubdomains: includesSubdomains(entry.value),
                enforcer: .trustKit)
        }
    }

    func enforcesPins(for host: Host, on today: Day) -> Bool {
        guard !entries.isEmpty, let domain = domain(governing: host) else { return false }
        return isEnforced(domain, on: today)
    }

    private func isEnforced(_ domain: PlistValue, on today: Day) -> Bool {
        if flag("TSKEnforcePinning", of: domain) == false { return false }
        if let expiry = value("TSKExpirationDate", of: domain)?.string.flatMap(Day.init), expiry <= today {
            return false
        }
        let hashes = value("TSKPublicKeyHashes", of: domain)?.elements ?? []
        return hashes.contains { hash in hash.string.flatMap(PinnedDomain.digest) != nil }
    }

    /// The host's own entry, or else that of the nearest parent domain that includes subdomains.
    private func domain(governing host: Host) -> PlistValue? {
        if let own = domainsByName[host.name] { return own }
        return host.ancestors.compactMap { name in domainsByName[name] }.first(where: includesSubdomains)
    }

    private func includesSubdomains(_ domain: PlistValue) -> Bool { flag("TSKIncludeSubdomains", of: domain) == true }

    private func value(_ key: String, of dictionary: PlistValue?) -> PlistValue? {
        dictionary?.entries?.entry(key, keeping: duplicateWinner)?.value
    }

    private func flag(_ key: String, of dictionary: PlistValue) -> Bool? {
        value(key, of: dictionary).map { value in value == .boolean(true) || value == .integer(1) }
    }
}

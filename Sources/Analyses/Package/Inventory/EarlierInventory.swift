import Bundles
import Redaction
import RuleEngine
import Support

/// A bundle's inventory in a baseline. Both sides are compared as JSON, so that the same limits apply to both.
struct EarlierInventory: EarlierState {
    private let inventory: JSON
    /// Whether the baseline's code was searched. If not, only its Info.plist values are known.
    private let wasSearched: Bool

    /// Nil if the baseline has no inventory, since everything would then seem to be added.
    init?(_ stored: StoredBundle) {
        guard let inventory = stored.json[InventoryAnalysis.field], inventory.members != nil else { return nil }
        self.inventory = inventory
        wasSearched = stored.json["code"]?["coverage"]?.string != Coverage.Extent.notSearched.rawValue
    }

    func comparison(with bundle: AppBundle, expiredSuppressions: [ExpiredSuppression]) -> any Comparison {
        InventoryChanges(additions: additions(in: bundle, since: inventory))
    }

    func comparison(withNew bundle: AppBundle) -> (any Comparison)? {
        InventoryChanges(additions: additions(in: bundle, since: .object([])))
    }

    private func additions(in bundle: AppBundle, since earlier: JSON) -> [Addition] {
        guard let current = bundle.facts[BundleInventory.self]?.json else { return [] }
        let known = Set(items(of: earlier).map(\.masked))
        return items(of: current).map(\.masked).uniqued().filter { item in !known.contains(item) }
    }

    private func items(of inventory: JSON) -> [Addition] {
        let permissions = (inventory["permissions"]?.members ?? []).map(\.key)
        var items = permissions.map { key in Addition(kind: "permission", name: key) }
        items += inventory.strings("urlSchemes").map { scheme in Addition(kind: "URL scheme", name: scheme) }
        guard wasSearched else { return items }

        items += (inventory["entitlements"]?.members ?? []).flatMap(Self.grants).map { grant in
            Addition(kind: "entitlement", name: grant)
        }
        items += inventory.strings("associatedDomains").map { name in Addition(kind: "associated domain", name: name) }
        for framework in inventory["frameworks"]?.elements ?? [] {
            let name = framework["name"]?.string ?? ""
            items.append(Addition(kind: "framework", name: name))
            items += framework.strings("hosts").map { host in Addition(kind: "host", name: "\(host) of \(name)") }
        }
        return items
    }

    /// One item for each value, so that an added keychain group is reported too.
    private static func grants(of entitlement: JSON.Member) -> [String] {
        // Associated domains are listed separately.
        guard entitlement.key != BundleInventory.associatedDomainsKey else { return [] }
        switch entitlement.value {
        case .boolean(let isGranted): return isGranted ? [entitlement.key] : []
        default: return entitlement.value.parts.map { part in "\(entitlement.key) = \(part)" }
        }
    }
}

/// An inventory has no findings to compare.
private struct InventoryChanges: Comparison {
    let additions: [Addition]

    func isWider(_ finding: Finding, than earlier: StoredFinding) -> Bool { false }
    func wasAllowed(_ finding: Finding) -> Bool { false }
}

extension JSON {
    fileprivate func strings(_ key: String) -> [String] {
        (self[key]?.elements ?? []).compactMap(\.string)
    }
}

extension Addition {
    /// The baseline was masked when it was written.
    fileprivate var masked: Addition { Addition(kind: kind, name: name.masked) }
}

import Bundles
import RuleEngine
import Support

extension InventoryAnalysis {
    package static func trackedItems(of stored: StoredBundle) -> [TrackedItems] {
        guard let inventory = stored.json[field], inventory.members != nil else { return [] }
        let schemes = (inventory["urlSchemes"]?.elements ?? []).compactMap(\.string)
        let permissions = (inventory["permissions"]?.members ?? []).map { member in
            TrackedItems.Item(member.key, value: member.value.string)
        }
        let ofPlist = [
            TrackedItems(.permission, permissions),
            TrackedItems(.urlScheme, schemes.map { scheme in TrackedItems.Item(scheme) }),
        ]
        guard stored.extent != .notSearched else { return ofPlist }

        let granted = (inventory["entitlements"]?.members ?? []).filter { member in member.value != .boolean(false) }
        let entitlements = granted.map { member in
            let parts = member.value == .boolean(true) ? nil : member.value.parts.sorted()
            return TrackedItems.Item(member.key, value: parts?.joined(separator: ", "))
        }
        let components = (inventory["frameworks"]?.elements ?? []).map { item in
            TrackedItems.Item(
                item["name"]?.string ?? "", value: item["version"]?.string,
                needsCode: item["linkage"]?.string == "static")
        }
        return ofPlist + [
            TrackedItems(.entitlement, entitlements),
            TrackedItems(.component, components, coversCode: inventory["listsStaticSDKs"]?.boolean == true),
        ]
    }
}

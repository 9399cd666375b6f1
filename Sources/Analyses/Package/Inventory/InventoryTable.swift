import Bundles
import Redaction
import RuleEngine
import Signing
import Support

/// A bundle's inventory as a table: one row for each kind of item, or rows for every item in a fully detailed report.
struct InventoryTable {
    private struct Row {
        let kind: String
        let text: String
    }

    /// An inventory item. Its details appear only in a fully detailed report.
    private struct Item {
        let name: String
        var details: [String] = []
    }

    private static let maxNames = 6
    /// The number of details that fit in one cell.
    private static let detailsInRow = 6

    let inventory: BundleInventory
    let reportDetail: ReportDetail

    var table: Table {
        var all = distributionRows
        all += rows("Entitlements", inventory.entitlements.map(Self.item))
        all += rows("Permissions", inventory.permissions.map(Self.item))
        all += rows("URL schemes", inventory.urlSchemes.map { scheme in Item(name: scheme) })
        all += rows("Associated domains", inventory.associatedDomains.map { domain in Item(name: domain) })
        for (kind, linkage) in [("Frameworks", Component.Linkage.dynamic), ("Static SDKs", .static)] {
            let components = inventory.frameworks.filter { component in component.linkage == linkage }
            all += rows(kind, components.map { component in Item(name: component.title, details: component.hosts) })
        }
        if inventory.isTruncated { all.append(Row(kind: "Note", text: "Some values are too long or too many to list")) }
        return Table(["Kind", "Value"], of: all) { row in [Cell(row.kind), Cell(row.text)] }
    }

    private var distributionRows: [Row] {
        guard inventory.distribution != .unknown || inventory.team != nil else { return [] }
        var parts = [inventory.distribution.rawValue]
        if let team = inventory.team { parts.append("team \(team)") }
        if let count = inventory.deviceCount { parts.append(count.counting("device")) }
        return [Row(kind: "Distribution", text: parts.joined(separator: ", "))]
    }

    private func rows(_ kind: String, _ items: [Item]) -> [Row] {
        guard !items.isEmpty else { return [] }
        guard reportDetail.wantsEverything else {
            return [Row(kind: kind, text: items.map(\.name).listed(limit: Self.maxNames))]
        }
        let lines = items.flatMap(Self.lines)
        return lines.enumerated().map { index, line in Row(kind: index == 0 ? kind : "", text: line) }
    }

    private static func lines(of item: Item) -> [String] {
        guard !item.details.isEmpty else { return [item.name] }
        return stride(from: 0, to: item.details.count, by: detailsInRow).map { start in
            "\(item.name): \(item.details[start...].prefix(detailsInRow).joined(separator: ", "))"
        }
    }

    private static func item(_ member: JSON.Member) -> Item {
        // With only its name shown, a false entitlement would seem to be granted.
        if member.value == .boolean(false) { return Item(name: "\(member.key) (false)") }
        return Item(name: member.key, details: member.value.parts)
    }
}

extension JSON {
    /// An array's elements, or any other value alone, as a person would write them.
    var parts: [String] {
        (elements ?? [self]).map { part in part.string ?? part.compactText }
    }
}

import Bundles
import RuleEngine
import Support

/// Lists each bundle's distribution, entitlements, permissions, URL schemes and frameworks. It produces no findings.
package struct InventoryAnalysis: Analysis {
    static let field = "inventory"

    /// A scan of only the default family has no inventory.
    package static func isNeeded(by settings: AuditSettings) -> Bool { settings.runsOtherFamily }
    package static func reports(for settings: AuditSettings) -> Bool { settings.runsOtherFamily }

    package init(settings: AuditSettings) {}

    package func conclude(_ inspection: inout Inspection, budgets: InputBudgets) {
        for index in inspection.bundles.indices {
            inspection.bundles[index].facts[BundleInventory.self] = BundleInventory(of: inspection.bundles[index])
        }
    }

    package func sections(of inspection: Inspection, for reportDetail: ReportDetail) -> [ReportSection] {
        var bundles = inspection.bundles
        if reportDetail.audience == .reviewer, let main = inspection.main { bundles = [main] }
        let section = ReportSection("Inventory", .afterFindings, for: bundles, reportDetail: reportDetail) { bundle in
            guard let inventory = bundle.facts[BundleInventory.self] else { return [] }
            return [.table(InventoryTable(inventory: inventory, reportDetail: reportDetail).table)]
        }
        return section.blocks.isEmpty ? [] : [section]
    }

    package func fields(of bundle: AppBundle) -> [JSON.Member] {
        guard let inventory = bundle.facts[BundleInventory.self] else { return [] }
        return [JSON.Member(key: Self.field, value: inventory.json)]
    }
}

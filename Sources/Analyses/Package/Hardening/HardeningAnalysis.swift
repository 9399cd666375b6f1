import Bundles
import RuleEngine
import Support
import Symbols

/// The protections of the platform that an app's executables and settings do without.
package struct HardeningAnalysis: Analysis {
    package static let rules = checks.map(\.rule)

    package init(settings: AuditSettings) {}

    package func fileReader(for bundles: [AppBundle], budgets: InputBudgets) -> (any FileReader)? {
        WebViewConfigReader()
    }

    /// Other analyses need only the names of the symbols, but these checks also read their records.
    package func conclude(_ inspection: inout Inspection, budgets: InputBudgets) {
        for index in inspection.bundles.indices {
            for code in HardeningContext(inspection.bundles[index]).code {
                guard let damage = code.images.compactMap(\.damage).first else { continue }
                inspection.errors.append(damage.located(in: code.file.name))
                inspection.bundles[index].coverage.hasUnreadFiles = true
            }
        }
    }

    package func findings(in bundle: AppBundle, of inspection: Inspection) -> [Finding] {
        let context = HardeningContext(bundle)
        return checks.filter { check in check.rule.canRun(on: bundle) }.flatMap { check in
            check.observe(context).map { observation in Finding(observation, of: check.rule, in: bundle) }
        }
    }

    package func hints(in bundle: AppBundle, of inspection: Inspection) -> [Hint] { HardeningContext(bundle).hints }

    package static func earlierState(of stored: StoredBundle) -> (any EarlierState)? {
        EarlierHardening()
    }
}

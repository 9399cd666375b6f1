import Bundles
import Endpoints
import RuleEngine
import Strings

/// The protections of the platform that an app's executables and settings do without.
package struct HardeningAnalysis: Analysis {
    package static let rules = checks.map(\.rule)

    package init(settings: AuditSettings) {}

    package func fileReader(for bundles: [AppBundle], shared: inout Facts) -> (any FileReader)? {
        HardeningReader(endpoints: EndpointReader(for: bundles, shared: &shared))
    }

    package func findings(in bundle: AppBundle, of inspection: Inspection) -> [Finding] {
        let context = HardeningContext(bundle)
        return checks.filter { check in check.canRun(on: bundle) }.flatMap { check in
            check.observe(context).map { observation in Finding(observation, of: check.rule, in: bundle) }
        }
    }

    package func hints(in bundle: AppBundle, of inspection: Inspection) -> [Hint] { HardeningContext(bundle).hints }

    package static func earlierState(of stored: StoredBundle) -> (any EarlierState)? {
        EarlierHardening()
    }
}

import Bundles
import RuleEngine
import Support

/// What each bundle's ATS dictionary allows, and what is wrong with it.
package struct TransportPolicyAnalysis: Analysis {
    package static let rules = checks.map(\.rule)

    private let settings: AuditSettings

    /// Always runs, because every JSON report includes this analysis's fields.
    package static func isNeeded(by settings: AuditSettings) -> Bool { true }

    package init(settings: AuditSettings) {
        self.settings = settings
    }

    package func readPlists(of bundle: inout AppBundle, budgets: InputBudgets) throws(InputError) {
        let budget = budgets[.atsKeys]
        let policy = BundlePolicy(reading: bundle, budget: budget)
        guard !budget.isExceeded else { throw budget.error.located(in: bundle.plist.file) }
        bundle.facts[BundlePolicy.self] = policy
    }

    package func findings(in bundle: AppBundle, of inspection: Inspection) -> [Finding] {
        let isMainApp = bundle.path == inspection.main?.path
        return bundle.findings(of: checks) { policy in
            PolicyContext(bundle: bundle, policy: policy, isMainApp: isMainApp, settings: settings)
        }
    }

    package func sections(of inspection: Inspection, for reportDetail: ReportDetail) -> [ReportSection] {
        // A bare executable has no Info.plist, and a table of the defaults would be mistaken for the app's policy.
        guard !inspection.isBareExecutable else { return [] }
        return PolicySections(bundles: inspection.bundles, reportDetail: reportDetail).sections
    }

    package func fields(of bundle: AppBundle) -> [JSON.Member] {
        [JSON.Member(key: "policies", value: bundle.policy.variants.json)]
    }

    package static func earlierState(of stored: StoredBundle) throws(InputError) -> (any EarlierState)? {
        try EarlierPolicy(stored)
    }
}

extension AppBundle {
    package var policy: BundlePolicy {
        facts[BundlePolicy.self] ?? BundlePolicy(reading: self, budget: .unlimited)
    }
}

extension BundlePolicy {
    /// Reads the policies of the Info.plist, and then of each platform-specific plist that may replace it.
    fileprivate init(reading bundle: AppBundle, budget: Budget) {
        let isSource = bundle.origin == .barePlist
        let own = PolicyReader.policies(
            in: bundle.plist.document, file: bundle.plist.file, isSource: isSource, override: nil, budget: budget)
        var others = own.others
        for standIn in bundle.standIns {
            let read = PolicyReader.policies(
                in: standIn.document, file: standIn.file, isSource: isSource, override: standIn.file.lastPathComponent,
                budget: budget)
            others += [read.plain] + read.others
        }
        self.init(target: bundle.target, primary: own.plain, others: others)
    }
}

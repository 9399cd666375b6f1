import Bundles
import Captures
import Support

/// One input with its findings. The gate and the reporters reach the analyses only through it.
package struct Assessment: Sendable {
    package struct BundleFindings: Sendable {
        package let bundle: AppBundle
        package let findings: [Finding]
    }

    package let inspection: Inspection
    /// In the order of the inspection's bundles.
    package let bundles: [BundleFindings]
    let engine: RuleEngine

    package var catalogue: Catalogue { engine.catalogue }

    package var familiesNotRun: [String] {
        catalogue.families.filter { family in !engine.settings.families.contains(family) }
    }

    /// The tests of the families that ran. A probe answers none.
    package var tests: [StandardTest] {
        guard inspection.purpose == .scan else { return [] }
        return catalogue.tests.filter { test in engine.settings.families.contains(test.family) }
    }

    package var hints: [Hint] {
        engine.analyses(reportingOn: inspection).flatMap { analysis in
            inspection.bundles.flatMap { bundle in
                analysis.undecided(in: bundle) + analysis.hints(in: bundle, of: inspection)
            }
        }
    }

    /// What the rules that ran could not decide about a bundle.
    package func undecided(in bundle: AppBundle) -> [UndecidedItem] {
        let hints = engine.analyses(reportingOn: inspection).flatMap { analysis in analysis.undecided(in: bundle) }
        return hints.compactMap(UndecidedItem.init).uniqued()
    }

    package var hasCaptures: Bool { !engine.settings.captures.isEmpty }

    /// An App Privacy Report has none.
    package var hasRequests: Bool { engine.settings.captures.contains { capture in !capture.requests.isEmpty } }

    /// Whether a rule had all that it needs, so that its silence about a bundle means something.
    package func isConclusive(_ rule: Rule, about bundle: AppBundle) -> Bool {
        if let servers = inspection.serverCoverage { return rule.needs == .servers && servers.isComplete }
        guard engine.settings.runs(rule) else { return false }
        switch rule.needs {
        case .plist: return true
        case .code: return bundle.coverage.isComplete
        case .calls: return bundle.coverage.isComplete && bundle.coverage.unfollowedCode.isEmpty
        case .traffic: return hasRequests
        case .firstPartyDomains: return !engine.settings.team.firstPartyDomains.isEmpty
        case .requirePins: return !engine.settings.team.requiredPins.isEmpty
        case .servers: return false
        }
    }

    package func sections(for reportDetail: ReportDetail) -> [ReportSection] {
        engine.analyses(reportingOn: inspection).flatMap { analysis in
            analysis.sections(of: inspection, for: reportDetail)
        }
    }

    /// The analyses' fields of the input in a JSON report.
    package var fields: [JSON.Member] {
        engine.analyses.flatMap { analysis in analysis.fields(of: inspection) }
    }

    /// The analyses' fields of a bundle in a JSON report.
    package func fields(of bundle: AppBundle) -> [JSON.Member] {
        engine.analyses.flatMap { analysis in analysis.fields(of: bundle) }
    }
}

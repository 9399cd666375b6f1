import Bundles
import Captures
import Support

/// One input with its findings. The gate and the reporters reach the analyses only through it.
package struct Assessment: Sendable {
    package struct BundleFindings: Sendable {
        package let bundle: AppBundle
        package let findings: [Finding]
    }

    package var inspection: Inspection
    /// In the order of the inspection's bundles.
    package private(set) var bundles: [BundleFindings]
    let engine: RuleEngine

    package var catalogue: Catalogue { engine.catalogue }

    /// Gives the findings their source lines, and the names of their functions.
    package mutating func symbolicate(by sources: [Location: SourcePlace]) {
        guard !sources.isEmpty else { return }
        bundles = bundles.map { each in
            BundleFindings(
                bundle: each.bundle, findings: each.findings.map { finding in finding.symbolicated(by: sources) })
        }
    }

    /// The tests of the families that ran. A probe answers none.
    package var tests: [StandardTest] { inspection.purpose == .scan ? engine.tests : [] }

    package var hints: [Hint] {
        engine.analyses(reportingOn: inspection).flatMap { analysis in
            inspection.bundles.flatMap { bundle in
                let ownership = bundle.ownership
                return (analysis.undecided(in: bundle) + analysis.hints(in: bundle, of: inspection)).map { hint in
                    var hint = hint
                    hint.component = hint.location.flatMap(ownership.sdk)
                    hint.bundlePath = bundle.path
                    return hint
                }
            }
        }
    }

    /// What the rules that ran could not decide about a bundle.
    package func undecided(in bundle: AppBundle) -> [UndecidedItem] {
        let hints = engine.analyses(reportingOn: inspection).flatMap { analysis in analysis.undecided(in: bundle) }
        return hints.compactMap(UndecidedItem.init).uniqued()
    }

    /// The hosts that the app's bundles may contact, each once.
    package var hosts: [String] {
        engine.analyses.flatMap { analysis in inspection.bundles.flatMap(analysis.hosts) }.uniqued()
    }

    package var runsOtherFamily: Bool { engine.settings.runsOtherFamily }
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

import Bundles

/// The analyses of one run, set up with the user's settings.
package struct RuleEngine: Sendable {
    package let catalogue: Catalogue
    package let settings: AuditSettings
    package let analyses: [any Analysis]
    /// The tests of the families that run.
    let tests: [StandardTest]
    private let reporting: [any Analysis]

    package init(catalogue: Catalogue, settings: AuditSettings) {
        self.catalogue = catalogue.adding(settings.userRules)
        self.settings = settings
        analyses = catalogue.analyses.filter { analysis in analysis.isNeeded(by: settings) }
            .map { analysis in analysis.init(settings: settings) }
        tests = catalogue.tests.filter { test in settings.families.contains(test.family) }
        reporting = analyses.filter { analysis in type(of: analysis).reports(for: settings) }
    }

    /// Runs the rules on each bundle.
    package func assess(_ inspection: Inspection) -> Assessment {
        let reporting = analyses(reportingOn: inspection)
        let bundles = inspection.bundles.map { bundle in
            let ownership = bundle.ownership
            let findings = reporting.flatMap { analysis in
                let findings = analysis.findings(in: bundle, of: inspection)
                guard type(of: analysis).attributesFindings, !ownership.isEmpty else { return findings }
                return findings.map { finding in finding.attributed(by: ownership) }
            }
            return Assessment.BundleFindings(
                bundle: bundle, findings: findings.filter { finding in settings.runs(finding.rule) })
        }
        return Assessment(inspection: inspection, bundles: bundles, engine: self)
    }

    func analyses(reportingOn inspection: Inspection) -> [any Analysis] {
        let purpose = inspection.purpose
        return reporting.filter { analysis in type(of: analysis).purpose == purpose }
    }
}

extension Inspection {
    package var purpose: Purpose { serverCoverage == nil ? .scan : .probe }
}

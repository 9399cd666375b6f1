import Gate
import RuleEngine

/// Writes one report format. Output is written as each input completes, so many apps need no more memory than one.
package protocol Reporter: Sendable {
    var header: String { get }
    /// The text between two items, whether they belong to the same input or not.
    var separator: String { get }
    func items(for result: AuditResult) -> [String]
    func footer(_ summary: RunSummary) -> String
}

/// A report that starts with a summary of the whole run. Its items must be held back until the run ends.
package protocol OverviewReporter: Reporter {
    /// The text between the header and the first item.
    func overview(_ summary: RunSummary) -> String
}

extension Reporter {
    package var header: String { "" }
    package var separator: String { "" }
    package func footer(_ summary: RunSummary) -> String { "" }

    /// A whole report at once.
    package func report(_ results: [AuditResult]) -> String {
        var summary = RunSummary()
        for result in results { summary.add(result) }
        let overview = (self as? any OverviewReporter)?.overview(summary) ?? ""
        return header + overview + results.flatMap(items).joined(separator: separator) + footer(summary)
    }
}

/// The run's settings that reporters need.
package struct ReportSettings: Sendable {
    package let catalogue: Catalogue
    package var level = GateLevel.at(.medium)
    package var minimumConfidence = Confidence.medium
    /// The config's severity overrides, by rule id.
    package var severities: [String: Severity] = [:]
    package var title = "App Transport Security audit"
    /// The command-line options that affect the result, for a report's Scope section.
    package var options: [String] = []
    /// The SARIF category of the run.
    package var category: String?
    package var engagement = TesterRecord.Engagement()
    /// The number of files and folders to audit, after folders of apps are expanded.
    package var inputCount = 1
    /// The families of rules that a scan leaves out.
    package var familiesNotRun: [String] = []
    package var style = TextStyle()
    /// Lists everything that a report would otherwise shorten.
    package var isVerbose = false
    /// For turning paths on disk into the relative ones that a code host needs.
    package var workingDirectory = "/"

    package init(catalogue: Catalogue) {
        self.catalogue = catalogue
    }

    /// Whether the rules about ATS run, so that the report should say what ATS is.
    var explainsATS: Bool { !familiesNotRun.contains(AuditSettings.defaultFamily) }
}

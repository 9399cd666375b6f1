/// The program's name and version, as reports state them.
package enum Tool {
    package static let name = "ipa-audit"
    package static let version = "0.3.0"
}

/// The raw values are those of `--format`.
package enum ReportFormat: String, CaseIterable, Sendable {
    case text, json, sarif, html, markdown, github, gitlab, xcode, jsonl, csv, cyclonedx, answers

    /// Whether it summarises several apps in a table, for which something of each app must be kept.
    package var comparesApps: Bool { [.text, .html, .markdown].contains(self) }

    package func reporter(_ settings: ReportSettings) -> any Reporter {
        switch self {
        case .text: TextReporter(settings: settings)
        case .json: JSONReporter()
        case .jsonl: JSONLinesReporter()
        case .sarif: SARIFReporter(settings: settings)
        case .html: HTMLReporter(settings: settings)
        case .markdown: MarkdownReporter(settings: settings)
        case .github: GitHubReporter(settings: settings)
        case .gitlab: GitLabReporter(settings: settings)
        case .csv: CSVReporter()
        case .answers: AnswersReporter()
        case .cyclonedx: CycloneDXReporter()
        case .xcode: XcodeReporter()
        }
    }
}

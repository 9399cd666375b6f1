/// The program's name and version, as reports state them.
package enum Tool {
    package static let name = "ipa-audit"
    package static let version = "0.2.0"
}

/// The raw values are those of `--format`.
package enum ReportFormat: String, CaseIterable, Sendable {
    case text, json, sarif, html, markdown, github, gitlab, xcode, jsonl, cyclonedx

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
        case .cyclonedx: CycloneDXReporter()
        case .xcode: XcodeReporter()
        }
    }
}

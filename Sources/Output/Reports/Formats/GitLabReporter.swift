import Bundles
import Cryptography
import Gate
import Redaction
import RuleEngine
import Support

/// GitLab's Code Quality report, which its free tier shows in merge requests.
struct GitLabReporter: Reporter {
    /// One element of the report.
    private struct Issue {
        let check: String
        let description: String
        let fingerprint: String
        let severity: String
        let location: Location
    }

    let settings: ReportSettings

    var header: String { "[" }
    var separator: String { "," }

    func items(for result: AuditResult) -> [String] {
        let input = result.inspection.path
        let errors = result.inspection.errors.map { error in issue(for: error, in: input) }
        return (errors + result.findings.map(issue)).map { issue in "\n  " + json(of: issue).text(indentedBy: 2) }
    }

    func footer(_ summary: RunSummary) -> String { "\n]\n" }

    /// The format has no place for errors, and an empty list would read as clean.
    private func issue(for error: InputError, in input: String) -> Issue {
        let text = error.describe(in: input)
        return Issue(
            check: "not-audited", description: text, fingerprint: text.fingerprint, severity: "blocker",
            location: .file(input))
    }

    private func issue(for finding: JudgedFinding) -> Issue {
        let severity =
            switch finding.severity {
            case .high: "critical"
            case .medium: "major"
            case .low: "minor"
            case .info: "info"
            }
        return Issue(
            check: finding.rule.id, description: finding.fullMessage, fingerprint: finding.fingerprint,
            severity: severity, location: finding.place)
    }

    private func json(of issue: Issue) -> JSON {
        JSON([
            "description": issue.description.truncated(to: AnnotationLevel.maxMessageLength).sanitized,
            "check_name": issue.check,
            "fingerprint": issue.fingerprint,
            "severity": issue.severity,
            "location": JSON([
                "path": issue.location.file.relativePath(from: settings.workingDirectory),
                "lines": JSON(["begin": issue.location.line]),
            ]),
        ])
    }
}

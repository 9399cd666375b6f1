import Bundles
import Gate
import Redaction
import RuleEngine
import Support

/// RFC 4180, with one row for each finding. Each error has a row too, so that an app that was not read is not missed.
struct CSVReporter: Reporter {
    private static let columns = [
        "input", "app", "version", "bundle", "rule", "severity", "confidence", "subject", "component", "status",
        "failsGate", "message", "fix", "location", "fingerprint",
    ]
    /// Some spreadsheets also take the full-width forms.
    private static let formulaStarts = Set("=+-@＝＋－＠".unicodeScalars)

    var header: String { Self.columns.joined(separator: ",") + "\r\n" }

    func items(for result: AuditResult) -> [String] {
        let inspection = result.inspection
        let app = ["input": inspection.path, "app": inspection.main?.name, "version": inspection.main?.version]
        let errors = inspection.errors.map { error -> [String: String?] in
            ["rule": "not-audited", "failsGate": "true", "message": error.cause, "location": error.file]
        }
        return (errors + result.findings.map(cells)).map { cells in
            let texts = Self.columns.map { column in cells[column] ?? app[column] ?? nil }
            return texts.map { text in Self.field(text ?? "") }.joined(separator: ",") + "\r\n"
        }
    }

    private func cells(of finding: JudgedFinding) -> [String: String?] {
        [
            "bundle": finding.bundle, "rule": finding.rule.id, "severity": finding.severity.rawValue,
            "confidence": finding.confidence.rawValue, "subject": finding.subject, "component": finding.component,
            "status": finding.status?.rawValue, "failsGate": String(finding.failsGate), "message": finding.message,
            "fix": finding.fix.withoutCodeMarks, "location": finding.place.reference,
            "fingerprint": finding.fingerprint,
        ]
    }

    /// Puts an apostrophe before whatever could start a formula. In many locales a spreadsheet splits a line at
    /// semicolons and not at commas, so a cell may also start after one of those.
    private static func field(_ text: String) -> String {
        var startsCell = true
        let inert = text.sanitized.escaping { scalar in
            if scalar == "\"" { return "\"\"" }
            if scalar.properties.isWhitespace { return nil }
            defer { startsCell = scalar == ";" }
            return startsCell && formulaStarts.contains(scalar) ? "'\(scalar)" : nil
        }
        return inert.unicodeScalars.contains { scalar in scalar == "," || scalar == "\"" } ? "\"\(inert)\"" : inert
    }
}

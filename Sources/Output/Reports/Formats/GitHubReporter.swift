import Bundles
import Gate
import Redaction
import RuleEngine
import Support

/// Workflow commands, which GitHub Actions shows as annotations.
struct GitHubReporter: Reporter {
    let settings: ReportSettings

    func items(for result: AuditResult) -> [String] {
        let errors = result.inspection.errors.map { error in
            command(.error, ["title": Tool.name], message: error.describe(in: result.inspection.path))
        }
        let notes = [result.noteOnUnknownPolicy].compactMap(\.self).map { note in
            command(.warning, ["title": Tool.name], message: "\(result.inspection.path): \(note)")
        }
        return errors + notes + result.findings.map(annotation)
    }

    private func annotation(for finding: JudgedFinding) -> String {
        let properties: KeyValuePairs = [
            "file": finding.place.file.relativePath(from: settings.workingDirectory),
            "line": String(finding.place.line),
            "title": "\(finding.rule.id): \(finding.rule.title)",
        ]
        return command(AnnotationLevel(inLogFor: finding), properties, message: finding.fullMessage)
    }

    private func command(_ level: AnnotationLevel, _ properties: KeyValuePairs<String, String>, message: String)
        -> String
    {
        let name = level == .note ? "notice" : level.rawValue
        let fields = properties.map { key, value in "\(key)=\(encoded(value, reserving: "%:,"))" }
        let text = encoded(message.truncated(to: AnnotationLevel.maxMessageLength), reserving: "%")
        return "::\(name) \(fields.joined(separator: ","))::\(text)\n"
    }

    private func encoded(_ text: String, reserving reserved: String) -> String {
        text.sanitized.escaping { scalar in
            reserved.unicodeScalars.contains(scalar) ? "%" + String(scalar.value, radix: 16, uppercase: true) : nil
        }
    }
}

import Gate
import Redaction
import Support

/// One JSON document for the whole run.
struct JSONReporter: Reporter {
    var header: String {
        let tool = JSON(["name": Tool.name, "version": Tool.version])
        return """
            {
              "schemaVersion": 1,
              "tool": \(tool.text(indentedBy: 2)),
              "inputs": [\n\(String(repeating: " ", count: 4))
            """
    }

    var separator: String { ",\n    " }

    func items(for result: AuditResult) -> [String] { [result.json.text(indentedBy: 4)] }

    func footer(_ summary: RunSummary) -> String { "\n  ]\n}\n" }
}

/// JSON Lines: one line for each element of the JSON report's `inputs`.
struct JSONLinesReporter: Reporter {
    func items(for result: AuditResult) -> [String] { [result.json.compactText + "\n"] }
}

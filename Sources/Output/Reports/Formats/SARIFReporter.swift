import Bundles
import CheckedBytes
import Gate
import Redaction
import RuleEngine
import Support

/// SARIF 2.1.0 in a form that GitHub, Azure, GitLab and DefectDojo all accept. docs/formats.md lists what each needs.
struct SARIFReporter: Reporter {
    /// In UTF-16 units. GitLab drops longer messages.
    private static let maxMessageLength = 1024
    /// Brackets would make a link, braces a placeholder, and angle brackets a tag.
    private static let escapes: [Unicode.Scalar: String] = [
        "\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}", "<": "‹", ">": "›",
    ]

    let settings: ReportSettings

    var header: String {
        let driver = JSON([
            "name": Tool.name,
            "fullName": "\(Tool.name) \(Tool.version)",
            "version": Tool.version,
            "semanticVersion": Tool.version,
            "rules": settings.catalogue.rules.map(descriptor),
        ])
        return """
            {
              "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
              "version": "2.1.0",
              "runs": [{
                "tool": \(JSON(["driver": driver]).text(indentedBy: 4)),\(automationDetails)
                "columnKind": "unicodeCodePoints",
                "results": [
            """
    }

    var separator: String { "," }

    func items(for result: AuditResult) -> [String] {
        result.findings.map { finding in "\n      " + json(of: finding, in: result.inspection.path).text(indentedBy: 6)
        }
    }

    func footer(_ summary: RunSummary) -> String {
        let notifications = summary.failures.map { failure in
            JSON(["level": "error", "message": Self.message(failure.error.describe(in: failure.input))])
        }
        let invocation = JSON([
            "executionSuccessful": summary.failures.isEmpty,
            "toolExecutionNotifications": notifications,
        ])
        return "\n    ],\n    \"invocations\": \([invocation].json.text(indentedBy: 4))\n  }]\n}\n"
    }

    private var automationDetails: String {
        guard let category = settings.category else { return "" }
        // GitHub takes what precedes the last slash as the category.
        let details = JSON(["id": category.hasSuffix("/") ? category : category + "/"])
        return "\n    \"automationDetails\": \(details.compactText),"
    }

    private func descriptor(of rule: Rule) -> JSON {
        let severity = settings.severities[rule.id] ?? rule.severity
        let words = rule.id.components(separatedBy: "-").map { word in word.prefix(1).uppercased() + word.dropFirst() }
        let advice = rule.advice.map { advice in "\(advice.heading): \(advice.text.withoutCodeMarks)" }
        let tags = rule.standards.map { id in id.hasPrefix("CWE") ? "external/cwe/\(id.lowercased())" : id }
        return JSON([
            "id": rule.id,
            "name": words.joined(),
            "shortDescription": JSON(["text": rule.title]),
            "fullDescription": JSON(["text": rule.guidance.summary.withoutCodeMarks]),
            "helpUri": rule.guidance.link,
            "help": JSON(["text": advice.joined(separator: "\n\n"), "markdown": rule.markdownBody]),
            "defaultConfiguration": JSON(["level": AnnotationLevel(severity).rawValue]),
            "properties": JSON([
                "tags": ["security"] + tags,
                "precision": rule.needs == .code ? "medium" : "very-high",
                "security-severity": Self.score(of: severity),
            ]),
        ])
    }

    private func json(of finding: JudgedFinding, in input: String) -> JSON {
        JSON([
            "ruleId": finding.rule.id,
            "ruleIndex": settings.catalogue.index(of: finding.rule.id),
            "level": AnnotationLevel(finding.severity).rawValue,
            "message": Self.message(finding.fullMessage),
            "locations": [json(of: finding.place)],
            "partialFingerprints": JSON(["primaryLocationLineHash": finding.fingerprint]),
            "baselineState": finding.status == .wider ? "updated" : finding.status?.rawValue,
            "properties": JSON([
                "confidence": finding.confidence.rawValue,
                "bundle": finding.bundle,
                "subject": finding.subject,
                "input": input,
            ]),
        ])
    }

    private func json(of location: Location) -> JSON {
        let path = location.file.relativePath(from: settings.workingDirectory)
        let uri = path.utf8.percentEncoded { byte in byte.isAlphanumeric || byte.isAny(of: "/-._~") }
        let region = JSON([
            "startLine": location.line,
            "startColumn": location.column,
            "endLine": location.line,
            "endColumn": location.endColumn,
        ])
        return JSON(["physicalLocation": JSON(["artifactLocation": JSON(["uri": uri]), "region": region])])
    }

    private static func score(of severity: Severity) -> String? {
        switch severity {
        case .high: "8.0"
        case .medium: "5.5"
        case .low: "3.0"
        case .info: nil
        }
    }

    /// Escapes the text, and truncates it if it is too long, without splitting an escape sequence.
    private static func message(_ text: String) -> JSON {
        var escaped = ""
        var length = 0
        for scalar in text.truncated(to: 2 * maxMessageLength).sanitized.unicodeScalars {
            let piece = escapes[scalar] ?? String(scalar)
            length += piece.utf16.count
            guard length < maxMessageLength else { return JSON(["text": escaped + "…"]) }
            escaped += piece
        }
        return JSON(["text": escaped])
    }
}

import Bundles
import CheckedBytes
import Cryptography
import Gate
import Redaction
import Support

/// A CycloneDX 1.6 software bill of materials. It has no date and no serial number, so the same app gives the same bytes.
struct CycloneDXReporter: Reporter {
    /// What Xcode's and Flutter's templates state, and few developers change.
    private static let placeholderVersions: Set = ["0", "0.0", "0.0.0", "0.0.1", "1", "1.0", "1.0.0"]

    var header: String {
        """
        {
          "bomFormat": "CycloneDX",
          "specVersion": "1.6",
          "version": 1,
          "components": [
        """
    }

    var separator: String { "," }

    func items(for result: AuditResult) -> [String] {
        let input = result.inspection.path
        return result.inspection.components.map { component in
            "\n    " + json(of: component, in: input).text(indentedBy: 4)
        }
    }

    func footer(_ summary: RunSummary) -> String {
        let apps = summary.apps.filter { app in app.name != nil }
        let tool = JSON(["type": "application", "name": Tool.name, "version": Tool.version])
        // Several apps become the parts of one.
        let whole = JSON(["type": "application", "name": apps.count.counting("app"), "components": apps.map(json)])
        let errors = summary.failures.map { failure in
            JSON(["name": "ipa-audit:not-audited", "value": failure.error.describe(in: failure.input)])
        }
        let rest = JSON([
            "metadata": JSON([
                "tools": JSON(["components": [tool]]), "component": apps.count == 1 ? json(of: apps[0]) : whole,
                "properties": errors.isEmpty ? nil : errors,
            ]),
            "dependencies": apps.map { app in
                let references = app.components.map { name in Self.reference(to: name, in: app.path) }
                return JSON(["ref": Self.reference(to: "", in: app.path), "dependsOn": references])
            },
            // An SDK that has no marker is not seen.
            "compositions": [JSON(["aggregate": "incomplete"])],
        ])
        return "\n  ]," + rest.text().dropFirst() + "\n"
    }

    private func json(of app: RunSummary.App) -> JSON {
        JSON([
            "type": "application", "bom-ref": Self.reference(to: "", in: app.path), "name": app.name,
            "version": app.version, "group": app.identifier,
        ])
    }

    private func json(of component: Component, in input: String) -> JSON {
        let version = component.version.flatMap { version in
            Self.placeholderVersions.contains(version) ? nil : version.truncated(to: 255)
        }
        let encoded = version?.utf8.percentEncoded { byte in byte.isAlphanumeric || byte.isAny(of: "-._~") }
        return JSON([
            "type": component.linkage == .dynamic ? "framework" : "library",
            "bom-ref": Self.reference(to: component.name, in: input),
            "name": component.name,
            "version": version,
            "purl": component.packageURL.map { url in JSON.verbatim(url + (encoded.map { text in "@" + text } ?? "")) },
            "properties": [JSON(["name": "ipa-audit:linkage", "value": component.linkage.rawValue])],
        ])
    }

    private static func reference(to component: String, in input: String) -> JSON {
        .verbatim("\(input.utf8.count):\(input)\(component)".fingerprint)
    }
}

import Cryptography
import Redaction
import RuleEngine
import Support

extension Release {
    /// Fields that only label a build or a finding. No comparison reads them, so the digest excludes them.
    private static let labelsOfBundle: Set = ["name", "version", "build"]
    private static let labelsOfFinding: Set = [
        "fingerprint", "status", "narrowing", "failsGate", "location", "related", "source",
    ]

    /// A digest that is equal for two releases that the gate would treat identically.
    var digest: String {
        var parts: [JSON] = []
        for bundle in bundles.map(\.stored) {
            parts.append(bundle.json.without(Self.labelsOfBundle))
            parts += bundle.findings.map { finding in finding.json.without(Self.labelsOfFinding) }
        }
        return JSON.array(parts).compactText.fingerprint
    }
}

extension JSON {
    fileprivate func without(_ keys: Set<String>) -> JSON {
        .object((members ?? []).filter { member in !keys.contains(member.key) })
    }
}

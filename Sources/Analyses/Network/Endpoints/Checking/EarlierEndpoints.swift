import Bundles
import Hosts
import Redaction
import RuleEngine
import Strings
import Support

/// A bundle's endpoints, read from a baseline. Decides whether an existing finding now has more evidence.
struct EarlierEndpoints: EarlierState, Comparison {
    private var hostByURL: [String: String] = [:]

    init(_ stored: StoredBundle) {
        for endpoint in stored.json["endpoints"]?.elements ?? [] {
            // Older reports have no `urls` array, only one representative URL for each host.
            for item in [endpoint] + (endpoint["urls"]?.elements ?? []) {
                guard let url = item["url"]?.string else { continue }
                hostByURL[url.masked] = endpoint["host"]?.string
            }
        }
    }

    func comparison(with bundle: AppBundle, expiredSuppressions: [ExpiredSuppression]) -> any Comparison { self }

    func isWider(_ finding: Finding, than earlier: StoredFinding) -> Bool {
        if finding.rule.needs == .traffic { return namesNewField(finding, since: earlier) }
        guard finding.rule.needs == .code else { return false }
        let wasOnlyProse = earlier.confidence == .low && finding.confidence > .low
        return wasOnlyProse || (finding.subject == nil && listsNewHost(finding, since: earlier))
    }

    /// A finding about a new URL counts as new, even if the baseline's policy would have allowed the URL.
    func wasAllowed(_ finding: Finding) -> Bool { false }

    /// Whether the finding lists a new credential field. A cookie in the baseline must not suppress a new password.
    private func namesNewField(_ finding: Finding, since earlier: StoredFinding) -> Bool {
        let known = Set(earlier.evidence)
        return finding.evidence.contains { evidenceItem in
            guard case .symbol(let field, _) = evidenceItem else { return false }
            return !known.contains(field.masked)
        }
    }

    private func listsNewHost(_ finding: Finding, since earlier: StoredFinding) -> Bool {
        let known = Set(earlier.evidence.compactMap { url in hostByURL[url] })
        return finding.evidence.contains { evidenceItem in
            guard case .url(_, let host, _) = evidenceItem else { return false }
            return !known.contains(host.name)
        }
    }
}

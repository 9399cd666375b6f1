import Bundles
import RuleEngine
import Support

/// A bundle's policy, read back from a baseline.
struct EarlierPolicy: EarlierState {
    let stored: StoredBundle
    let policy: BundlePolicy

    init(_ stored: StoredBundle) throws(InputError) {
        let json = stored.json
        let items = json["policies"]?.elements ?? []
        let variants = items.compactMap(Policy.init(json:))
        guard let platform = json["platform"]?.string.flatMap(Platform.init),
            let primary = variants.first, variants.count == items.count
        else { throw .damagedReport(in: "a bundle") }

        func version(_ key: String) -> OSVersion? { json[key]?.string.flatMap { text in OSVersion(text) } }
        let target = BuildTarget(platform: platform, minimumOS: version("minimumOS"), sdk: version("sdk"))
        self.stored = stored
        policy = BundlePolicy(target: target, primary: primary, others: Array(variants.dropFirst()))
    }

    func comparison(with bundle: AppBundle, expiredSuppressions: [ExpiredSuppression]) -> any Comparison {
        PolicyComparison(bundle.policy, with: self, expiredSuppressions: expiredSuppressions)
    }

    /// The keys of the findings that are no longer suppressed. A suppression that has expired only for subdomains
    /// counts only if its domain exception included subdomains.
    func keys(of expiredSuppressions: [ExpiredSuppression]) -> Set<FindingKey> {
        let keysWithSubdomains: Set<String?> = Set(policy.entries.filter(\.includesSubdomains).map(\.key))
        let expired = expiredSuppressions.filter { suppression in
            !suppression.isOnlyOfSubdomains || keysWithSubdomains.contains(suppression.key.subject)
        }
        return Set(expired.map(\.key))
    }
}

import Bundles
import RuleEngine
import Support

/// Matches waivers to findings, and tracks unused waivers. A waiver is identified by its index in the config.
struct WaiverLedger: Sendable {
    private let config: Config
    private let today: Day
    /// For each scope, the first waiver that has not expired.
    private let firstByScope: [Waiver.Scope: Int]
    /// For each scope, the first unexpired waiver that covers subdomains.
    private let firstWithSubdomainsByScope: [Waiver.Scope: Int]
    private let waivedRules: [Rule]
    /// The scopes that matched at least one finding.
    private var metScopes: Set<Waiver.Scope> = []
    /// The scopes that matched a finding that includes subdomains.
    private var scopesWithSubdomains: Set<Waiver.Scope> = []
    /// The ids of rules that could not run on some input. Their waivers may be needed there, so do not count as unused.
    private var idleRules: Set<String> = []

    init(_ config: Config, today: Day) {
        self.config = config
        self.today = today
        let waivers = config.waivers
        let holding = waivers.indices.filter { index in !waivers[index].hasExpired(on: today) }
        let withSubdomains = holding.filter { index in waivers[index].includesSubdomains }
        firstByScope = holding.keyed { index in waivers[index].scope }
        firstWithSubdomainsByScope = withSubdomains.keyed { index in waivers[index].scope }
        waivedRules = waivers.map(\.rule).uniqued(by: \.id)
    }

    /// The first unexpired waiver that covers the finding, preferring waivers that name its subject.
    mutating func waiver(for finding: Finding) -> Waiver? {
        let scopes = waivedScopes(
            of: finding.key, component: finding.component, inBundleNamed: [finding.bundle, finding.bundlePath])
        metScopes.formUnion(scopes)
        if finding.includesSubdomains { scopesWithSubdomains.formUnion(scopes) }

        let covering = finding.includesSubdomains ? firstWithSubdomainsByScope : firstByScope
        let waivers = scopes.compactMap { scope in covering[scope] }.sorted().map { index in config.waivers[index] }
        return waivers.first { waiver in waiver.subject != nil } ?? waivers.first
    }

    /// The expired suppression for a finding that was waived in the baseline. Nil if a waiver still covers it fully.
    func suppression(of earlier: StoredFinding, in bundle: AppBundle) -> ExpiredSuppression? {
        let scopes = waivedScopes(
            of: earlier.key, component: earlier.json["component"]?.string, inBundleNamed: [bundle.label, bundle.path])
        if scopes.contains(where: firstWithSubdomainsByScope.keys.contains) { return nil }
        return ExpiredSuppression(of: earlier.key, isOnlyOfSubdomains: !scopes.isEmpty)
    }

    mutating func noteIdleRules(in assessment: Assessment) {
        let inspection = assessment.inspection
        for rule in waivedRules {
            let ranEverywhere = inspection.bundles.allSatisfy { bundle in assessment.isConclusive(rule, about: bundle) }
            if !ranEverywhere || !inspection.errors.isEmpty { idleRules.insert(rule.id) }
        }
    }

    var notices: [InputError] {
        config.waivers.compactMap { waiver in
            guard let complaint = complaint(about: waiver) else { return nil }
            return InputError("the waiver for \(waiver.name) \(complaint)", file: config.path, line: waiver.line)
        }
    }

    /// The scopes that match a finding and have an unexpired waiver.
    private func waivedScopes(of key: FindingKey, component: String?, inBundleNamed names: [String]) -> [Waiver.Scope] {
        guard !firstByScope.isEmpty else { return [] }
        var scopes: [Waiver.Scope] = []
        for subject in [key.subject, nil] {
            for bundle: String? in names + [nil] {
                scopes += [component, nil].map { component in
                    Waiver.Scope(rule: key.rule, subject: subject, bundle: bundle, component: component)
                }
            }
        }
        return scopes.filter(firstByScope.keys.contains)
    }

    private func complaint(about waiver: Waiver) -> String? {
        if let lastDay = waiver.expires, waiver.hasExpired(on: today) { return "expired after \(lastDay)" }
        if !waiver.includesSubdomains, scopesWithSubdomains.contains(waiver.scope) {
            return "does not cover an entry that includes subdomains; add \"subdomains\": true if it should"
        }
        return metScopes.contains(waiver.scope) || idleRules.contains(waiver.rule.id) ? nil : "is unused"
    }
}

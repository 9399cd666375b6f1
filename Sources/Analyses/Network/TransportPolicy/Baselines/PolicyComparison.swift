import Bundles
import Hosts
import RuleEngine
import Support

/// Compares a bundle with its baseline version by what each policy allows, and not only by their findings. It is a
/// class so that each policy comparison is computed lazily, and at most once.
final class PolicyComparison: Comparison {
    private let policy: BundlePolicy
    private let earlier: EarlierPolicy
    private let expiredKeys: Set<FindingKey>
    /// The baseline policy, without the uncertain weakenings that have since become certain.
    private let settled: BundlePolicy
    /// `settled` without the grants whose suppressions have expired. Nil if there are no such grants.
    private let accepted: BundlePolicy?

    private lazy var entriesByKey = policy.entries.keyed(by: \.key)
    private lazy var earlierEntriesByKey = earlier.policy.entries.keyed(by: \.key)
    private lazy var uncertainByTarget = earlier.policy.entries.filter(\.pattern.isUncertain).keyed(
        by: \.pattern.target)
    /// Most builds do not change the policy, and checking for equality is much faster than computing widenings.
    private lazy var isIdentical =
        policy.target == earlier.policy.target && policy.variants.json == earlier.policy.variants.json
    private lazy var hasChanged =
        !policy.widenings(since: earlier.policy).isEmpty || !earlier.policy.widenings(since: policy).isEmpty

    private lazy var growth = Growth(of: policy, since: settled)
    private lazy var growthPastAccepted = accepted.map { accepted in Growth(of: policy, since: accepted) }
    /// Like `growthPastAccepted`, but omits widenings that had the same cause in the baseline, which already has a
    /// finding for them.
    private lazy var shiftPastAccepted = accepted.map { [settled] accepted in
        Growth(of: policy, since: accepted) { widening in
            !settled.widenings(since: accepted, for: widening.host).contains(widening)
        }
    }

    init(_ policy: BundlePolicy, with earlier: EarlierPolicy, expiredSuppressions: [ExpiredSuppression]) {
        self.policy = policy
        self.earlier = earlier
        expiredKeys = earlier.keys(of: expiredSuppressions)
        settled = earlier.policy.withdrawingUncertainties(settledIn: policy)
        let expiredGrants = Set(expiredKeys.flatMap(Grant.all))
        accepted = expiredGrants.isEmpty ? nil : settled.withdrawing(expiredGrants)
    }

    /// No rule reports a host that need not meet NIAP's package, since that is the default.
    var changes: [Change] {
        guard earlier.policy.usesNIAP, !isIdentical else { return [] }
        let exempted = policy.widenings(since: earlier.policy).filter { widening in widening.aspect == .niap }
        return exempted.map { widening in
            let isOfEntry = if case .entry = widening.cause { true } else { false }
            let isNamed = isOfEntry || earlier.policy.decide(Request(widening.host)).entryKey != nil
            return Change(.niapExemption, isNamed ? widening.host.name : "any other host", .added)
        }.uniqued()
    }

    func isWider(_ finding: Finding, than before: StoredFinding) -> Bool {
        guard let permission = finding.grounds as? Permission else { return false }
        // A stored policy does not record which values were uncertain, but the confidence of its findings does.
        if reportsGrant(finding), finding.confidence > before.confidence { return true }
        guard !isIdentical else { return false }
        return growth.includes(permission) || shiftPastAccepted?.includes(permission) == true
    }

    func wasAllowed(_ finding: Finding) -> Bool {
        guard let permission = finding.grounds as? Permission, !growth.includes(permission),
            growthPastAccepted?.includes(permission) != true, !repeatsExpiredFinding(finding)
        else { return false }
        guard finding.rule.needs == .code else { return true }
        // A finding about the code is suppressed only if it appeared because the policy was narrowed.
        if case .cleartext(_, let detailed?) = permission, earlier.stored.finding(detailed) != nil { return false }
        return hasChanged
    }

    func wasUncertain(_ finding: Finding) -> Bool {
        guard let entry = entry(behind: finding), let uncertain = uncertainByTarget[entry.pattern.target] else {
            return false
        }
        return earlier.stored.finding(FindingKey(rule: finding.rule.id, subject: uncertain.key)) != nil
    }

    func isStillAllowed(_ finding: StoredFinding) -> Bool {
        Grant.all(reportedBy: finding.key).contains { grant in
            let (requests, aspect) = requests(allowedBy: grant)
            return !requests.isEmpty
                && requests.allSatisfy { request in
                    let decision = policy.decide(request)
                    return decision.location != nil && decision.effectivePolicy.isWeaker(than: .standard, in: aspect)
                }
        }
    }

    /// Samples of what a part of the baseline's policy allowed.
    private func requests(allowedBy grant: Grant) -> ([Request], EffectivePolicy.Aspect) {
        switch grant {
        case .oldSDK, .arbitraryLoads: ([Request(.unlisted)], .cleartext)
        case .cancelledArbitraryLoads: ([Request(.unlisted, on: policy.target.oldestOS)], .cleartext)
        case .webContent: ([Request(.unlisted, via: .webView)], .cleartext)
        case .media: ([Request(.unlisted, via: .media)], .cleartext)
        case .entry(let key, let aspect):
            (earlierEntriesByKey[key]?.sampleHosts.map { host in Request(host) } ?? [], aspect)
        }
    }

    private func reportsGrant(_ finding: Finding) -> Bool { !Grant.all(reportedBy: finding.key).isEmpty }

    /// Whether the finding repeats, for a narrower domain exception, a finding about a wider one whose suppression has
    /// expired. This can happen with `first-party-exception`.
    private func repeatsExpiredFinding(_ finding: Finding) -> Bool {
        guard !expiredKeys.isEmpty, !reportsGrant(finding), let entry = entry(behind: finding) else { return false }
        let matches = earlier.policy.variants.flatMap { variant in
            entry.sampleHosts.flatMap { host in variant.exceptions.matches(for: host).matches }
        }
        return matches.contains { match in
            expiredKeys.contains(FindingKey(rule: finding.rule.id, subject: match.entry.key))
        }
    }

    private func entry(behind finding: Finding) -> ExceptionEntry? {
        guard case .granted(.entry(let key), _) = finding.grounds as? Permission else { return nil }
        return entriesByKey[key]
    }
}

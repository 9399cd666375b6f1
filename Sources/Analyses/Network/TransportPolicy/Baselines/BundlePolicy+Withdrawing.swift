import Bundles

/// Removes from a baseline policy the settings whose findings are no longer suppressed.
extension BundlePolicy {
    /// The policy without these grants. A host then falls back to a parent domain's exception or to a global key, so
    /// the result may allow more than the original. Use the result only together with the original.
    func withdrawing(_ grants: Set<Grant>) -> BundlePolicy {
        var readings: [Policy] = []
        for variant in variants.map({ variant in variant.withdrawingGlobalKeys(grants) }) {
            readings.append(variant.changingEntries { entry in entry.withdrawing(grants) })
            readings.append(variant.changingEntries { entry in entry.makesAny(of: grants) ? nil : entry })
        }
        let sdk = grants.contains(.oldSDK) ? nil : target.sdk
        return BundlePolicy(
            target: BuildTarget(platform: target.platform, minimumOS: target.minimumOS, sdk: sdk), readings)
    }

    /// The domain exceptions of every variant.
    var entries: [ExceptionEntry] { variants.flatMap(\.exceptions.entries) }

    init(target: BuildTarget, _ variants: [Policy]) {
        self.init(target: target, primary: variants[0], others: Array(variants.dropFirst()))
    }
}

extension Policy {
    fileprivate func withdrawingGlobalKeys(_ grants: Set<Grant>) -> Policy {
        var policy = self
        if grants.contains(cancellers.isEmpty ? .arbitraryLoads : .cancelledArbitraryLoads) {
            policy.arbitraryLoads = nil
        }
        if grants.contains(.webContent) { policy.webContent = nil }
        if grants.contains(.media) { policy.media = nil }
        return policy
    }

    /// Transforms each domain exception, and drops those for which `change` returns nil.
    func changingEntries(_ change: (ExceptionEntry) -> ExceptionEntry?) -> Policy {
        var policy = self
        policy.exceptions = ExceptionTable(exceptions.entries.compactMap(change))
        return policy
    }
}

extension ExceptionEntry {
    fileprivate func makesAny(of grants: Set<Grant>) -> Bool {
        EffectivePolicy.Aspect.allCases.contains { aspect in grants.contains(.entry(key, aspect)) }
    }

    fileprivate func withdrawing(_ grants: Set<Grant>) -> ExceptionEntry {
        var entry = self
        if grants.contains(.entry(key, .cleartext)) { entry.insecureHTTP = nil }
        if grants.contains(.entry(key, .tls)) { entry.minimumTLS = nil }
        if grants.contains(.entry(key, .forwardSecrecy)) { entry.forwardSecrecy = nil }
        return entry
    }
}

import Support
import TransportPolicy

/// Validates a draft against the original. Removing a domain exception can expose its hosts to a weaker setting.
extension Draft {
    private static let maxRounds = 4

    /// Restores the domain exceptions that shield hosts from a more permissive setting. Returns whether the draft then
    /// allows nothing new and still allows every HTTP request that the app needs.
    mutating func settle() -> Bool {
        let before = BundlePolicy(target: target, primary: original)
        for _ in 0..<Self.maxRounds {
            let drafted = policy
            let widenings = drafted.widenings(since: before).filter(\.matters)
            if widenings.isEmpty {
                return workingRequests.allSatisfy { request in drafted.decide(request).effectivePolicy.cleartext }
            }
            let matches = widenings.flatMap { widening in original.exceptions.matches(for: widening.host).matches }
            let guards = matches.filter { match in !match.isBuiltIn }.map(\.entry).uniqued(by: \.key)
            restore(guards)
        }
        return false
    }

    /// Restores each domain exception first with default settings, which may suffice, and in a later round in full.
    private mutating func restore(_ entries: [ExceptionEntry]) {
        var keptWhole: Set<String> = []
        for entry in entries {
            let key = entry.cleanKey
            if domains[key] == nil, entry.isWeakening, !entry.hasUncertainties {
                domains[key] = Self.subkeys(.standard, includesSubdomains: entry.includesSubdomains, niap: entry.niap)
                reasons[key] = "Kept as an empty entry: without it, a wider setting would apply to this host."
            } else {
                keep(entry, because: "Kept: without it, a wider setting would apply to this host.")
                keptWhole.insert(entry.key)
            }
        }
        remarks.removeAll { remark in remark.changedEntry.map(keptWhole.contains) ?? false }
    }
}

extension Widening {
    /// An exception such as `com` also requires TLS 1.2 for the local host name "com", which is no reason to keep it.
    fileprivate var matters: Bool { cause != .localHost || aspect == .cleartext }
}

import Hosts

/// Adjusts a baseline policy so that a weakening that was uncertain, and is now certain, counts as a widening.
extension BundlePolicy {
    /// Removes the uncertain domain keys and `NSIncludesSubdomains` values whose weakenings are certain in `later`, but
    /// were not certain in this policy.
    func withdrawingUncertainties(settledIn later: BundlePolicy) -> BundlePolicy {
        guard entries.contains(where: \.hasUncertainReach) else { return self }
        let settled = later.certainties.subtracting(certainties)
        let settledTargets = Set(settled.map(\.target))
        let targetsWithSubdomains = Set(settled.filter(\.isOfSubdomains).map(\.target))

        func withdrawingUncertainties(of entry: ExceptionEntry) -> ExceptionEntry? {
            if entry.pattern.isUncertain, settledTargets.contains(entry.pattern.target) { return nil }
            var entry = entry
            if entry.subdomains?.isCertain == false, targetsWithSubdomains.contains(entry.pattern.target) {
                entry.subdomains = nil
            }
            return entry
        }
        return BundlePolicy(
            target: target, variants.map { variant in variant.changingEntries(withdrawingUncertainties) })
    }

    private var certainties: Set<Certainty> { Set(entries.flatMap(\.certainties)) }
}

/// One way in which a domain exception weakens ATS for hosts that it is certain to match.
private struct Certainty: Hashable {
    let target: DomainPattern.Target
    let aspect: EffectivePolicy.Aspect
    let isOfSubdomains: Bool
}

extension ExceptionEntry {
    fileprivate var hasUncertainReach: Bool { pattern.isUncertain || subdomains?.isCertain == false }

    fileprivate var certainties: [Certainty] {
        guard !pattern.isUncertain else { return [] }
        var certainties: [Certainty] = []
        for aspect in EffectivePolicy.Aspect.allCases where effectivePolicy.isWeaker(than: .standard, in: aspect) {
            certainties.append(Certainty(target: pattern.target, aspect: aspect, isOfSubdomains: false))
            if includesSubdomains, !hasUncertainReach {
                certainties.append(Certainty(target: pattern.target, aspect: aspect, isOfSubdomains: true))
            }
        }
        return certainties
    }
}

import Hosts

/// An earlier policy without the doubts that have since become certain.
extension BundlePolicy {
    /// Without the doubtful keys and doubtful subdomains whose weakenings `later` is sure of, and this policy was not.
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

/// One way in which an entry weakens ATS for hosts that it surely matches.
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

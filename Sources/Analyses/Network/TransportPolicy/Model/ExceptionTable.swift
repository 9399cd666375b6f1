import Hosts

/// The entries of `NSExceptionDomains`, indexed so that lookup time does not depend on their number.
package struct ExceptionTable: Sendable {
    /// In plist order, including the exceptions that match nothing.
    package let entries: [ExceptionEntry]
    /// Indices into `entries`. Several keys can have one target, as `a.com` and `A.com` do.
    private var indicesByTarget: [DomainPattern.Target: [Int]] = [:]
    /// The prefix lengths of the address entries, longest first.
    private let prefixLengths: [Int]
    /// Whether some entry opts in to NIAP's package for TLS.
    let requiresNIAP: Bool

    init(_ entries: [ExceptionEntry]) {
        self.entries = entries
        requiresNIAP = entries.contains { entry in (entry.niap ?? .exempt) != .exempt }
        var prefixLengths: Set<Int> = []
        for (index, entry) in entries.enumerated() where !entry.isDead {
            let target = entry.indexedTarget
            if case .addresses(let range) = target {
                prefixLengths.insert(range.prefix)
            }
            // A name can have any number of spellings, so index only one of each set of exceptions that behave alike.
            let earlierIndices = indicesByTarget[target, default: []]
            if !earlierIndices.contains(where: { earlier in entries[earlier].decidesLike(entry) }) {
                indicesByTarget[target] = earlierIndices + [index]
            }
        }
        self.prefixLengths = prefixLengths.sorted(by: >)
    }

    /// The domain exceptions that may apply to a host, including Apple's built-in ones.
    package func matches(for host: Host) -> Lookup {
        var found: [Match] = []
        for (distance, target) in targets(covering: host).enumerated() {
            // An address in a range is a direct match (depth 0), however wide the range is.
            let depth = host.address == nil ? distance : 0
            let matchesHere = matches(of: target, depth: depth)
            found += matchesHere
            if matchesHere.contains(where: \.settlesLookup) {
                return Lookup(matches: found, isSettled: true)
            }
        }
        return Lookup(matches: found, isSettled: false)
    }

    /// The domains or address ranges that would cover the host, most specific first.
    private func targets(covering host: Host) -> [DomainPattern.Target] {
        guard let address = host.address else {
            let names = [host.name] + host.ancestors
            return names.map { name in .name(name) }
        }
        let usableLengths = prefixLengths.filter { length in length <= address.width }
        return usableLengths.map { length in .addresses(AddressRange(address, prefix: length)) }
    }

    /// The exceptions for one target that cover a host `depth` labels below that target.
    private func matches(of target: DomainPattern.Target, depth: Int) -> [Match] {
        var matches: [Match] = []
        var hidesBuiltInEntry = false
        for index in indicesByTarget[target, default: []] {
            let entry = entries[index]
            if !entry.pattern.isUncertain {
                hidesBuiltInEntry = true
            }
            if depth == 0 || entry.includesSubdomains {
                matches.append(Match(entry: entry, depth: depth, isBuiltIn: false))
            }
        }
        // Every built-in exception includes its subdomains.
        if !hidesBuiltInEntry, let builtIn = BuiltInExceptions.byTarget[target] {
            matches.append(Match(entry: builtIn, depth: depth, isBuiltIn: true))
        }
        return matches
    }
}

extension ExceptionEntry {
    /// The exception's key in the index. A build variable is indexed under its literal text.
    fileprivate var indexedTarget: DomainPattern.Target {
        guard let domain = pattern.domain else { return pattern.target }
        return .name(domain)
    }

    /// Whether two exceptions for one target give the same decision for every request.
    fileprivate func decidesLike(_ other: ExceptionEntry) -> Bool {
        effectivePolicy == other.effectivePolicy && niap == other.niap
            && pattern.isUncertain == other.pattern.isUncertain
            && includesSubdomains == other.includesSubdomains
            && subdomains?.isCertain == other.subdomains?.isCertain
    }
}

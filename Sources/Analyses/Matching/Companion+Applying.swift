import CallSites

/// A function, a file or the whole bundle.
private struct Place: Hashable {
    var file: String?
    var function: UInt64?
}

extension Clause.Companion {
    /// Lowers the truth of each match by what `others`, the matches of this companion, say about its place.
    func apply(_ others: [Match], to matches: inout [Match]) {
        var truths: [Place: Truth] = [:]
        for other in others {
            let places = other.places(in: scope, withAncestors: scope == .callee)
            for place in scope == .callee ? places[...] : places.suffix(1) {
                truths[place] = max(other.truth, truths[place] ?? .no)
            }
        }
        for index in matches.indices {
            let places = matches[index].places(in: scope, withAncestors: scope == .caller)
            let truth = places.compactMap { place in truths[place] }.max() ?? .no
            // Like an `unless`, a `without` excuses a match only if it surely holds.
            matches[index].truth = min(matches[index].truth, isRequired ? truth : Truth(truth != .yes))
        }
    }
}

extension Match {
    /// A call is in each function of its chain. The last is the one that it belongs to.
    fileprivate func places(in scope: Clause.Companion.Scope, withAncestors: Bool) -> [Place] {
        switch scope {
        case .file: return [Place(file: file)]
        case .bundle: return [Place()]
        case .function, .caller, .callee:
            let chain = call?.chain ?? []
            let ancestors = withAncestors ? chain.flatMap(\.ancestors).map(\.start) : []
            return (ancestors + chain.map(\.functionStart)).map { start in Place(file: file, function: start) }
        }
    }
}

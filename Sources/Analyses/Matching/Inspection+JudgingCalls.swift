import Bundles
import CallSites
import Support
import Symbols

/// A framework's calls are read once, but each bundle that loads it, and each policy of that bundle, judges them anew.
/// Each analysis counts for itself.
private struct JudgedCalls<Owner>: Sendable {
    var remaining = 100_000
}

extension Inspection {
    /// Calls `judge` on each bundle whose code was searched, within a limit for the whole input.
    /// `passes` says how often the analysis goes through a bundle's calls.
    package mutating func judgeCalls<Owner>(
        for owner: Owner.Type, shared: inout Facts, passes: (AppBundle) -> Int, judge: (inout AppBundle) -> Void
    ) {
        var judged = shared[JudgedCalls<Owner>.self] ?? JudgedCalls()
        for index in bundles.indices where bundles[index].coverage.wasSearched {
            let count = bundles[index].executables(includingLinked: true).reduce(0) { count, code in
                count + (code.file.facts[FileCalls.self]?.invocationCount ?? 0)
            }
            judged.remaining -= count * passes(bundles[index])
            guard judged.remaining >= 0 else {
                bundles[index].coverage.hasUnreadFiles = true
                errors.append(
                    InputError(
                        "it is over the limit of 100,000 calls to judge, counting each bundle and policy that has them")
                )
                continue
            }
            judge(&bundles[index])
        }
        shared[JudgedCalls<Owner>.self] = judged
    }
}

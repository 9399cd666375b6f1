import Bundles
import CallSites
import Support
import Symbols

extension Limit {
    /// A framework's calls are read once, but each analysis judges them anew for each bundle that loads the framework.
    fileprivate static let judgedCalls = Limit(
        200_000, "it is over the limit of 200,000 calls to judge, counting each analysis, bundle and policy")
}

extension Inspection {
    /// Calls `judge` on each bundle whose code was searched, within a limit for the whole input.
    /// `passes` says how often the analysis goes through a bundle's calls.
    package mutating func judgeCalls(
        budgets: InputBudgets, passes: (AppBundle) -> Int = { _ in 1 }, judge: (inout AppBundle) -> Void
    ) {
        let budget = budgets[.judgedCalls]
        for index in bundles.indices where bundles[index].coverage.wasSearched {
            let count = bundles[index].executables(includingLinked: true).reduce(0) { count, code in
                count + (code.file.facts[FileCalls.self]?.invocationCount ?? 0)
            }
            guard budget.spend(count * passes(bundles[index])) else {
                bundles[index].coverage.hasUnreadFiles = true
                errors.append(budget.error)
                continue
            }
            judge(&bundles[index])
        }
    }
}

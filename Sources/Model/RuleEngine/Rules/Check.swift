import Bundles

/// A rule with the pure function that applies it. `Context` is all that the analysis lets its checks look at.
package struct Check<Context>: Sendable {
    package let rule: Rule
    package let observe: @Sendable (Context) -> [Observation]

    package init(_ rule: Rule, _ observe: @escaping @Sendable (Context) -> [Observation]) {
        self.rule = rule
        self.observe = observe
    }
}

extension Rule {
    /// A rule about code does not run where the code was not searched.
    package func canRun(on bundle: AppBundle) -> Bool {
        let needsSearch = needs == .code || needs == .calls
        return !needsSearch || bundle.coverage.wasSearched
    }
}

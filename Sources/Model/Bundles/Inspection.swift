import Support

/// Everything that the analyses have learnt about one input.
package struct Inspection: Sendable {
    package let path: String
    /// Nil unless a report asked for it.
    package var sha256: String?
    /// Each bundle comes before the bundles nested in it.
    package var bundles: [AppBundle] = []
    /// What could not be read. Any error makes the audit incomplete.
    package var errors: [InputError] = []
    /// Irregularities that did not prevent reading. They are printed to standard error, and do not affect the verdict.
    package var warnings: [InputError] = []
    /// Nil unless the app's servers were probed.
    package var serverCoverage: ServerCoverage?
    package var facts = Facts()

    package init(path: String) {
        self.path = path
    }

    /// The outermost app, or else the first bundle.
    package var mainIndex: Int? {
        // Search by index: this is called once for each bundle, and copying every bundle would be slow.
        let app = bundles.indices.first { index in bundles[index].kind == .app && bundles[index].origin != .nested }
        return app ?? bundles.indices.first
    }

    package var main: AppBundle? { mainIndex.map { index in bundles[index] } }
    package var isBarePlist: Bool { bundles.first?.origin == .barePlist }
    package var isBareExecutable: Bool { bundles.first?.origin == .bareExecutable }
}

import Support

/// A report's audience and verbosity, which determine what the analyses include and at what length.
package struct ReportDetail: Sendable {
    package enum Audience: Sendable {
        /// Works at a terminal, and can rerun with `--verbose`.
        case auditor
        /// Reads a pull request comment, and wants only the essentials.
        case reviewer
        /// Receives a single document, which must be complete.
        case client
    }

    /// GitHub refuses a comment of more than 65,536 characters.
    package static let rowsForReviewer = 40

    private static let usualBundleCount = 12

    package let audience: Audience
    private let isVerbose: Bool

    package init(_ audience: Audience, isVerbose: Bool) {
        self.audience = audience
        self.isVerbose = isVerbose
    }

    package var wantsEverything: Bool { isVerbose || audience == .client }

    /// How many items to show of a list that is usually cut at `count`.
    package func limit(_ count: Int) -> Int {
        wantsEverything ? .max : count
    }

    /// The bundles that share a table or a finding, as a list in a sentence.
    package func names(of bundles: [String]) -> String {
        bundles.listed(limit: limit(Self.usualBundleCount))
    }
}

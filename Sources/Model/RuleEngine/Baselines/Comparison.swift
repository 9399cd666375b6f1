import Bundles

/// The state that one analysis restores for a bundle from a baseline.
package protocol EarlierState: Sendable {
    /// The comparison must not treat anything reported by the findings in `expiredSuppressions` as accepted.
    func comparison(with bundle: AppBundle, expiredSuppressions: [ExpiredSuppression]) -> any Comparison
}

/// One analysis's comparison of a bundle with its baseline version. Returns false for findings that it does not handle.
package protocol Comparison {
    /// For a finding that is also in the baseline: whether it now allows more or has more evidence.
    func isWider(_ finding: Finding, than earlier: StoredFinding) -> Bool

    /// For a finding that is not in the baseline: whether the baseline already allowed everything that it reports.
    func wasAllowed(_ finding: Finding) -> Bool

    /// For a finding that is not in the baseline: whether the baseline has it under another spelling of its subject,
    /// one that was not certain to match.
    func wasUncertain(_ finding: Finding) -> Bool

    /// For a finding that is only in the baseline: whether something else now allows all that it reported.
    func isStillAllowed(_ earlier: StoredFinding) -> Bool

    /// The changes that only this comparison can tell.
    var changes: [Change] { get }
}

extension Comparison {
    package var changes: [Change] { [] }

    package func isStillAllowed(_ earlier: StoredFinding) -> Bool { false }

    package func wasUncertain(_ finding: Finding) -> Bool { false }
}

import Bundles

/// What one analysis has read back of a bundle in a baseline.
package protocol EarlierState: Sendable {
    /// What the findings in `expiredSuppressions` reported must excuse nothing.
    func comparison(with bundle: AppBundle, expiredSuppressions: [ExpiredSuppression]) -> any Comparison

    /// For a bundle that the baseline lacks. It is asked of the baseline's first bundle, and only for `additions`.
    func comparison(withNew bundle: AppBundle) -> (any Comparison)?
}

extension EarlierState {
    package func comparison(withNew bundle: AppBundle) -> (any Comparison)? { nil }
}

/// One analysis's view of a bundle beside its earlier self. It answers false for a finding that it knows nothing of.
package protocol Comparison {
    /// For a finding that the baseline has too: whether it now allows or shows more.
    func isWider(_ finding: Finding, than earlier: StoredFinding) -> Bool

    /// For a finding that the baseline lacks: whether the baseline allowed all that it allows.
    func wasAllowed(_ finding: Finding) -> Bool

    /// For a finding that the baseline lacks: whether the baseline has it under a doubtful spelling of its subject.
    func wasUncertain(_ finding: Finding) -> Bool

    /// What the bundle has gained, apart from findings.
    var additions: [Addition] { get }
}

extension Comparison {
    package var additions: [Addition] { [] }

    package func wasUncertain(_ finding: Finding) -> Bool { false }
}

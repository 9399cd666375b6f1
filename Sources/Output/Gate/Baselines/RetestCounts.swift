/// What became of an app's findings since the baseline. Waived findings are not counted as new or open.
package struct RetestCounts: Sendable {
    package let new: Int
    package let wider: Int
    package let stillOpen: Int
    package let fixed: Int
    package let notRetested: Int
}

extension AuditResult {
    /// Nil without a baseline.
    package var retest: RetestCounts? {
        guard comparedWith != nil else { return nil }
        func count(_ status: JudgedFinding.Status) -> Int { findings.count { finding in finding.status == status } }
        return RetestCounts(
            new: count(.new), wider: count(.wider), stillOpen: count(.unchanged), fixed: fixed.count,
            notRetested: notRetested.count)
    }
}

import Bundles
import RuleEngine

/// Classifies each finding of a bundle relative to the baseline. The analyses decide what counts as wider.
struct BundleChanges {
    enum Outcome {
        case new, wider, unchanged
        /// The finding is not in the baseline, but the baseline already allowed everything that it reports.
        case narrowing

        var status: JudgedFinding.Status {
            switch self {
            case .new: .new
            case .wider: .wider
            case .unchanged, .narrowing: .unchanged
            }
        }
    }

    let earlier: StoredBundle
    private let minimumConfidence: Confidence
    private let comparisons: [any Comparison]

    init(of bundle: AppBundle, since earlier: EarlierBundle, waivers: WaiverLedger, minimumConfidence: Confidence) {
        self.earlier = earlier.stored
        self.minimumConfidence = minimumConfidence
        let expiredSuppressions = earlier.stored.findings.compactMap { finding in
            if finding.wasWaived { return waivers.suppression(of: finding, in: bundle) }
            return finding.confidence < minimumConfidence ? ExpiredSuppression(of: finding.key) : nil
        }
        comparisons = earlier.states.map { state in
            state.comparison(with: bundle, expiredSuppressions: expiredSuppressions)
        }
    }

    var changes: [Change] { comparisons.flatMap(\.changes) }

    func isStillAllowed(_ earlier: StoredFinding) -> Bool {
        comparisons.contains { comparison in comparison.isStillAllowed(earlier) }
    }

    func change(of finding: Finding, isWaived: Bool) -> Outcome {
        guard let before = earlier.finding(finding.key) else {
            if comparisons.contains(where: { comparison in comparison.wasAllowed(finding) }) { return .narrowing }
            let wasUncertain = comparisons.contains { comparison in comparison.wasUncertain(finding) }
            return wasUncertain ? .wider : .new
        }
        // A finding that was waived in the baseline counts as new once no waiver covers it.
        if before.wasWaived, !isWaived { return .new }
        if before.confidence < minimumConfidence, finding.confidence >= minimumConfidence { return .wider }
        if finding.rule.id == Rule.manualID {
            return Severity(rawValue: before.severity).map { earlier in finding.severity > earlier } == true
                ? .wider : .unchanged
        }
        let isWider = comparisons.contains { comparison in comparison.isWider(finding, than: before) }
        return isWider ? .wider : .unchanged
    }
}

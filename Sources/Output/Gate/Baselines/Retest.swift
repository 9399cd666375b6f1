import Bundles
import RuleEngine
import Support

/// What became of the baseline's findings that this audit does not have.
struct Absences {
    /// Their places were read again, and are clean.
    private(set) var fixed: [StoredFinding] = []
    private(set) var notRetested: [StoredFinding] = []

    /// A bundle without a counterpart may only have been renamed.
    init(removedBundles: [EarlierBundle]) {
        notRetested = removedBundles.flatMap(\.stored.findings)
    }

    /// `manual` holds the tester's findings about the bundle. Only the tester can say that one of those is fixed.
    mutating func add(
        _ current: Assessment.BundleFindings, manual: [ManualFinding], since changes: BundleChanges,
        in assessment: Assessment
    ) {
        let fixedByHand = Set(manual.filter(\.isFixed).map(\.key))
        let present = Set(current.findings.map(\.key) + manual.map(\.key)).subtracting(fixedByHand)
        let absent = changes.earlier.findings.filter { finding in !present.contains(finding.key) }
        guard !absent.isEmpty else { return }
        let retest = Retest(of: current.bundle, since: changes.earlier, in: assessment)
        for finding in absent {
            if fixedByHand.contains(finding.key) || (retest.covers(finding) && !changes.isStillAllowed(finding)) {
                fixed.append(finding)
            } else {
                notRetested.append(finding)
            }
        }
    }
}

/// Tells whether this audit read all the places to which a baseline's finding may have gone.
private struct Retest {
    private let bundle: AppBundle
    private let assessment: Assessment
    private let earlierCaptures: Set<String>
    private let undecided: Set<UndecidedItem>
    /// The rules that cannot decide some place which the baseline does not list as undecided.
    private let newlyUndecidedRules: Set<String>
    private let hasNewArchive: Bool

    init(of bundle: AppBundle, since earlier: StoredBundle, in assessment: Assessment) {
        self.bundle = bundle
        self.assessment = assessment
        earlierCaptures = earlier.captures
        undecided = Set(assessment.undecided(in: bundle))
        newlyUndecidedRules = Set(undecided.subtracting(earlier.undecided).map(\.rule))
        hasNewArchive = !Set(bundle.coverage.archiveSizes).isSubset(of: earlier.archiveSizes)
    }

    func covers(_ finding: StoredFinding) -> Bool {
        let inspection = assessment.inspection
        guard inspection.errors.isEmpty, let rule = assessment.catalogue.rule(named: finding.key.rule),
            assessment.isConclusive(rule, about: bundle), !inspection.isBareExecutable
        else { return false }
        if hasNewArchive, rule.needs == .code { return false }
        if newlyUndecidedRules.contains(rule.id) { return false }
        let places = [finding.key.subject, nil].map { name in UndecidedItem(rule: rule.id, name: name) }
        return !places.contains(where: undecided.contains) && couldRecord(finding.evidence(in: earlierCaptures))
    }

    /// Whether this audit has the kind of capture that could reproduce the evidence. A URL needs captured requests.
    private func couldRecord(_ evidence: [String]) -> Bool {
        guard !evidence.isEmpty else { return true }
        return evidence.contains { text in text.contains("://") } ? assessment.hasRequests : assessment.hasCaptures
    }
}

import Bundles
import RuleEngine

/// The bundles of an input, matched with those of its earlier release.
struct Pairing {
    /// For each current bundle, the matching bundle in the baseline, if any.
    let earlier: [EarlierBundle?]
    /// The earlier bundles that the app no longer has.
    let removed: [EarlierBundle]

    /// The baseline findings that are absent from this audit.
    struct Absences {
        var fixed: [StoredFinding] = []
        /// The findings that this audit could not check for.
        var notRetested: [StoredFinding] = []
    }

    func absences(in assessment: Assessment) -> Absences {
        // If a plist was unreadable or not provided, a finding that seems to be fixed may still be present.
        let sawAllPlists = assessment.inspection.errors.isEmpty && !assessment.inspection.isBareExecutable
        var absences = Absences()
        for (current, earlier) in zip(assessment.bundles, earlier) {
            guard let stored = earlier?.stored else { continue }
            let present = Set(current.findings.map(\.key))
            let captures = stored.captures
            for finding in stored.findings where !present.contains(finding.key) {
                guard let rule = assessment.catalogue.rule(named: finding.key.rule) else { continue }
                let wasRetested =
                    sawAllPlists && assessment.isConclusive(rule, about: current.bundle)
                    && assessment.couldRecord(finding.evidence(in: captures))
                if wasRetested {
                    absences.fixed.append(finding.masked)
                } else {
                    absences.notRetested.append(finding.masked)
                }
            }
        }
        let ofRemovedBundles = removed.flatMap(\.stored.findings).map(\.masked)
        if sawAllPlists { absences.fixed += ofRemovedBundles } else { absences.notRetested += ofRemovedBundles }
        return absences
    }
}

extension Assessment {
    /// Whether this audit has the kind of capture that could reproduce the evidence. A URL needs captured requests.
    fileprivate func couldRecord(_ evidence: [String]) -> Bool {
        guard !evidence.isEmpty else { return true }
        return evidence.contains { text in text.contains("://") } ? hasRequests : hasCaptures
    }
}

import Bundles
import RuleEngine
import Support

/// Applies the config, the waivers and the baseline to each input's findings, in input order.
package struct Gate: Sendable {
    private let level: GateLevel
    private let minimumConfidence: Confidence
    private let config: Config
    private let sources: SourceMap
    private let baseline: Baseline?
    private var waivers: WaiverLedger
    private var recordLedger: RecordLedger
    private var fingerprinter = Fingerprinter()
    /// One error for each input that matches several baseline builds equally. All findings of that input count as new.
    package private(set) var baselineErrors: [InputError] = []

    package init(
        level: GateLevel = .at(.medium), minimumConfidence: Confidence = .medium, config: Config = Config(),
        sources: SourceMap = SourceMap(), baseline: Baseline? = nil, today: Day
    ) {
        self.level = level
        self.minimumConfidence = minimumConfidence
        self.config = config
        self.sources = sources
        self.baseline = baseline
        waivers = WaiverLedger(config, today: today)
        recordLedger = RecordLedger(config)
    }

    /// The parts of the config that had no effect, for standard error at the end of the run.
    package var notices: [InputError] { waivers.notices + recordLedger.notices }

    package mutating func judge(_ assessment: Assessment) -> AuditResult {
        let inspection = assessment.inspection
        let release = earlierRelease(of: inspection)
        let pairing = release?.pair(with: inspection.bundles)

        var judged: [JudgedFinding] = []
        var otherChanges = release?.changes(in: assessment) ?? []
        var absences = Absences(removedBundles: pairing?.removed ?? [])
        let mainIndex = inspection.purpose == .scan ? inspection.mainIndex : nil
        for (index, current) in assessment.bundles.enumerated() {
            let bundle = current.bundle
            let changes = pairing?.earlier[index].map { earlier in
                BundleChanges(of: bundle, since: earlier, waivers: waivers, minimumConfidence: minimumConfidence)
            }
            let manual = mainIndex == nil ? [] : config.record.findings(in: bundle, isMain: index == mainIndex)
            let open = manual.filter { finding in !finding.isFixed }.map { finding in finding.finding(in: bundle) }
            judged += judge(current.findings + open, in: bundle, of: inspection, changes: changes)
            if let changes { absences.add(current, manual: manual, since: changes, in: assessment) }
            otherChanges += changes?.changes ?? []
        }
        judged = Self.worstFirst(judged, in: assessment.catalogue)
        waivers.noteIdleRules(in: assessment)

        let version = release?.version.map { version in " (version \(version))" } ?? ""
        let earlierRows = baseline == nil ? nil : release?.checklist ?? [:]
        let result = AuditResult(
            assessment: assessment,
            findings: judged.filter { finding in finding.waiver == nil },
            waived: judged.filter { finding in finding.waiver != nil },
            fixed: absences.fixed,
            notRetested: absences.notRetested,
            changes: otherChanges.uniqued(),
            comparedWith: baseline.map { baseline in baseline.name + version },
            engagement: config.record.engagement,
            answers: AnswerSheet(config.record, for: inspection, earlierRows: earlierRows))
        recordLedger.add(result)
        return result
    }

    private mutating func earlierRelease(of inspection: Inspection) -> Release? {
        guard let baseline else { return nil }
        switch baseline.match(for: inspection) {
        case .nothing:
            return nil
        case .release(let release):
            return release
        case .several(let names):
            let message = """
                several builds in the baseline fit \(inspection.path) equally: \(names). \
                Give --baseline one of them, or a report of one
                """
            baselineErrors.append(InputError(message, file: baseline.name))
            return nil
        }
    }

    private mutating func judge(
        _ findings: [Finding], in bundle: AppBundle, of inspection: Inspection, changes: BundleChanges?
    ) -> [JudgedFinding] {
        let identity = fingerprinter.claimIdentity(for: bundle, in: inspection)
        return findings.map { finding in
            var finding = finding
            finding.severity = config.severities[finding.rule.id] ?? finding.severity
            let fingerprint = Fingerprinter.fingerprint(of: finding.unmaskedKey, inBundle: identity)
            var judged = JudgedFinding(finding: finding, fingerprint: fingerprint)
            judged.source =
                finding.source(of: finding.location)
                ?? sources.location(of: finding, in: bundle).map(Location.key)
            judged.waiver = waivers.waiver(for: finding)
            if baseline != nil {
                let change = changes?.change(of: finding, isWaived: judged.waiver != nil) ?? .new
                judged.status = change.status
                judged.isNarrowing = change == .narrowing
            }
            judged.failsGate = fails(judged)
            return judged
        }
    }

    private func fails(_ finding: JudgedFinding) -> Bool {
        guard finding.waiver == nil, finding.status != .unchanged else { return false }
        return level.fails(finding.severity) && finding.confidence >= minimumConfidence
    }

    /// Sorts by descending severity, and then in the catalogue's order.
    private static func worstFirst(_ findings: [JudgedFinding], in catalogue: Catalogue) -> [JudgedFinding] {
        findings.grouped(by: \.ruleIdentity)
            .sorted(by: { group in catalogue.index(of: group.first.rule.id) ?? 0 })
            .sorted(descendingBy: \.first.severity)
            .flatMap(\.members)
    }
}

import Bundles
import RuleEngine
import Support

/// Collects what the tester should know about the parts of their record that had no effect.
struct RecordLedger: Sendable {
    private let config: Config
    /// The bundles that the record names, and that no input has had so far.
    private var missingBundles: Set<String>
    private var refusals: [InputError] = []

    init(_ config: Config) {
        self.config = config
        missingBundles = Set(config.record.answers.compactMap(\.bundle) + config.record.findings.compactMap(\.bundle))
    }

    mutating func add(_ result: AuditResult) {
        missingBundles = missingBundles.filter { name in
            !result.inspection.bundles.contains { bundle in bundle.isNamed(name) }
        }
        guard !result.answers.isEmpty else { return }
        for refusal in result.checklist.compactMap(\.refusal) {
            let message = "the answer to \(refusal.answer.test.id) is not used for \(result.inspection.path): "
            refusals.append(
                InputError(message + refusal.reason.explanation, file: config.path, line: refusal.answer.line))
        }
    }

    var notices: [InputError] {
        let record = config.record
        let uses =
            record.findings.map { finding in (bundle: finding.bundle, line: finding.line) }
            + record.answers.map { answer in (bundle: answer.bundle, line: answer.line) }
        let unused = uses.uniqued(by: \.bundle).compactMap { bundle, line -> InputError? in
            guard let bundle, missingBundles.contains(bundle) else { return nil }
            let message = "no input has the bundle \(bundle), so the findings and answers that name it are not used"
            return InputError(message, file: config.path, line: line)
        }
        return refusals + unused
    }
}

extension ChecklistRow.Refusal.Reason {
    fileprivate var explanation: String {
        switch self {
        case .failedByFinding:
            "a finding fails this test. If the finding is wrong, add a waiver with \"kind\": \"false-positive\""
        case .leadsElsewhere:
            "it names an embedded bundle, but the test is also open for other parts of the app"
        case .newLeads:
            "the leads have changed. Check them, and replace the answer with the one that --format answers prints"
        }
    }
}

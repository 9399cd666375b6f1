import Bundles
import RuleEngine
import Support

/// The totals of a run. They are kept after each result is released, so that auditing many apps needs little memory.
package struct RunSummary: Sendable {
    /// Something that could not be audited.
    package struct Failure: Sendable {
        package let input: String
        package let error: InputError
    }

    /// What is kept of one input.
    package struct App: Sendable {
        package let path: String
        /// Nil if nothing could be audited.
        package let name: String?
        package let identifier: String?
        package let version: String?
        package let verdict: Verdict
        /// The number of findings of each severity, apart from those of low confidence.
        package let counts: [Severity: Int]
        package let unsureCount: Int
        /// Nil without a baseline.
        package let retest: RetestCounts?
        /// Whether some of its code was encrypted, missing, not searched or not followed.
        package let hasUnreadCode: Bool
        /// The ids of the rules with findings, apart from those of low confidence.
        package let rules: [String]
        package let hosts: [String]
        package let components: [String]

        init(_ result: AuditResult) {
            let (inspection, main) = (result.inspection, result.inspection.main)
            let sure = result.findings.filter { finding in finding.confidence > .low }
            path = inspection.path
            name = main.map { main in main.name ?? main.label }
            identifier = main?.identifier
            version = main?.version
            verdict = result.verdict
            counts = Dictionary(grouping: sure, by: \.severity).mapValues(\.count)
            unsureCount = result.findings.count - sure.count
            retest = result.retest
            hasUnreadCode =
                inspection.purpose == .scan
                && inspection.bundles.map(\.coverage).contains { coverage in
                    !coverage.wasSearched || !coverage.gaps.isEmpty || !coverage.unreadCode.isEmpty
                        || !coverage.unfollowedCode.isEmpty
                }
            rules = sure.map(\.rule.id).uniqued()
            hosts = result.assessment.hosts
            components = inspection.components.map(\.name)
        }
    }

    /// In the order of the inputs. Empty unless a report asked for them, since they take memory for each input.
    package private(set) var apps: [App] = []
    private let keepsApps: Bool
    package private(set) var failures: [Failure] = []
    private var inputsByVerdict: [Verdict: Int] = [:]

    package init(keepsApps: Bool = true) {
        self.keepsApps = keepsApps
    }

    package var inputCount: Int { inputsByVerdict.values.reduce(0, +) }

    /// The worst verdict of any input. A run that audited nothing is incomplete.
    package var verdict: Verdict { inputsByVerdict.keys.max(by: \.rawValue) ?? .incomplete }

    package func count(of verdict: Verdict) -> Int { inputsByVerdict[verdict, default: 0] }

    package mutating func add(_ result: AuditResult) {
        inputsByVerdict[result.verdict, default: 0] += 1
        failures += result.inspection.errors.map { error in Failure(input: result.inspection.path, error: error) }
        if keepsApps { apps.append(App(result)) }
    }
}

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
        package let components: [String]
    }

    /// In the order of the inputs. Empty unless a report asked for them, since they take memory for each input.
    package private(set) var apps: [App] = []
    private let keepsApps: Bool
    /// How many inputs each rule fired in, by its id.
    package private(set) var inputsByRule: [String: Int] = [:]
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
        for id in Set(result.findings.map(\.rule.id)) { inputsByRule[id, default: 0] += 1 }
        failures += result.inspection.errors.map { error in Failure(input: result.inspection.path, error: error) }
        guard keepsApps else { return }
        let (inspection, main) = (result.inspection, result.inspection.main)
        apps.append(
            App(
                path: inspection.path, name: main.map { main in main.name ?? main.label }, identifier: main?.identifier,
                version: main?.version, components: inspection.components.map(\.name)))
    }
}

import Audit
import Files
import Gate
import Reports
import RuleEngine
import Support

/// What `scan` and `probe` share: the inputs, the auditor, the gate and the reports.
/// Results must arrive one at a time, which is what makes it safe to share.
final class AuditSession: @unchecked Sendable {
    let inputs: [Input]
    let auditor: Auditor
    private var gate: Gate
    private let reports: ReportSet
    private var done = 0

    /// Reads all that the command line names but the inputs, so that a mistake there fails before any work is done.
    init(_ invocation: Invocation) throws(InputError) {
        inputs = Input.expand(all: invocation.operands)
        let inputPaths = inputs.compactMap(\.path)
        let configPath = invocation.path(.config) ?? Self.defaultConfig(beside: inputPaths)
        let userRules = try invocation.userRules()
        var config = Config()
        if let configPath { config = try Config(path: configPath, catalogue: Registry.catalogue.adding(userRules)) }

        var auditor = try Auditor(invocation, config: config, userRules: userRules, inputCount: inputs.count)
        guard !auditor.engine.settings.needsOneApp || inputs.count == 1 else {
            throw InputError("--traffic belongs to one app, but there are \(inputs.count) inputs")
        }

        let settings = ReportSettings(
            invocation, config: config, at: configPath, engine: auditor.engine, inputCount: inputs.count)
        var baseline: Baseline?
        if let path = invocation.path(.baseline) { baseline = try Baseline.load(path, like: auditor, config: config) }
        gate = Gate(
            level: settings.level, minimumConfidence: settings.minimumConfidence, config: config,
            sources: try SourceMap(config), baseline: baseline, today: auditor.engine.settings.today)

        var otherFiles = [configPath, invocation.path(.baseline), invocation.path(.caFile)].compactMap(\.self)
        otherFiles +=
            invocation.paths(.traffic) + invocation.paths(.rules) + invocation.paths(.dsym) + config.sources.map(\.path)
        reports = try ReportSet(invocation, settings: settings, inputs: inputPaths + otherFiles)
        auditor.options.hashesInput = reports.includes(.html)
        self.auditor = auditor
    }

    /// Takes all that one input gave.
    func report(_ assessments: [Assessment]) {
        Console.progress(nil)
        for assessment in assessments { reports.add(gate.judge(assessment)) }
        done += 1
        if done < inputs.count { Console.progress("\(done) of \(inputs.count) audited; next: \(inputs[done].name)") }
    }

    func finish() throws(InputError) -> Verdict {
        for notice in gate.notices { Console.say(notice.description) }
        try reports.finish()
        for error in gate.baselineErrors.dropLast() { Console.say(error.description) }
        if let error = gate.baselineErrors.last { throw error }
        return reports.summary.verdict
    }

    /// An app must not bring its own waivers, so a working directory inside an input has no config.
    private static func defaultConfig(beside inputs: [Path]) -> Path? {
        let path = Path(Config.defaultPath)
        guard FileStatus(path, followingLinks: false) != nil else { return nil }
        guard Path.workingDirectory.isWithin(inputs) else { return path }
        Console.say("\(Config.defaultPath) is inside an input, and is ignored")
        return nil
    }
}

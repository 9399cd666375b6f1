import Files
import Gate
import Reports
import RuleEngine
import Support

extension ReportSettings {
    /// Flags beat the config.
    init(_ invocation: Invocation, config: Config, at configPath: Path?, engine: RuleEngine, inputCount: Int) {
        self.init(catalogue: engine.catalogue.adding(config.record.findings.isEmpty ? [] : [.manual]))
        let families = engine.settings.families
        level = invocation[.failOn].flatMap(GateLevel.init) ?? config.failOn ?? level
        minimumConfidence = invocation[.minConfidence].flatMap(Confidence.init) ?? minimumConfidence
        severities = config.severities
        engagement = config.record.engagement
        self.inputCount = inputCount
        if invocation.command == .scan {
            familiesNotRun = catalogue.families.filter { name in !families.contains(name) }
        }
        category = invocation[.category]
        isVerbose = invocation.has(.verbose)
        workingDirectory = Path.workingDirectory.name
        if families != [AuditSettings.defaultFamily] { title = "iOS app security audit" }
        options = effectiveOptions(of: invocation, configPath: configPath, families: families)
    }

    /// Defaults are spelt out. Files go by their names alone, since a client has no use for the tester's folders.
    private func effectiveOptions(of invocation: Invocation, configPath: Path?, families: Set<String>) -> [String] {
        var words: [String] = []
        func add(_ option: Option, _ values: [String]) {
            words += values.flatMap { value in [option.flag, value] }
        }
        if invocation.command == .scan {
            add(.checks, [catalogue.families.filter(families.contains).joined(separator: ",")])
        }
        add(.failOn, [level.name])
        add(.minConfidence, [minimumConfidence.rawValue])
        words += [Option.configOnly, .requireCode].filter(invocation.has).map(\.flag)
        add(.allow, invocation.all(.allow))
        add(.connectTo, invocation.all(.connectTo))
        for option in [Option.rules, .traffic, .dsym, .baseline, .caFile] {
            add(option, invocation.paths(option).map(\.name.lastPathComponent))
        }
        if let configPath { add(.config, [configPath.name.lastPathComponent]) }
        return words
    }
}

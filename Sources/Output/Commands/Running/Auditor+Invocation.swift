import Audit
import Captures
import Files
import Gate
import Matching
import Reports
import RuleEngine
import Support

extension Auditor {
    /// An auditor as the command line asks for it. A capture that cannot be read makes each audit incomplete.
    init(_ invocation: Invocation, config: Config = Config(), userRules: [Rule] = [], inputCount: Int = 1)
        throws(InputError)
    {
        var options = Options()
        options.searchesCode = !invocation.has(.configOnly) && invocation.command != .explain
        options.requiresCode = invocation.has(.requireCode)
        // Counting the cores costs a fiftieth of an audit of one configuration, which needs only one.
        if options.searchesCode || inputCount > 1 || invocation.has(.jobs) { options.threads = try invocation.jobs() }

        options.debugSymbols = try invocation.debugSymbols()

        var settings = AuditSettings(today: .today)
        settings.team = config.team
        settings.userRules = userRules
        if [.scan, .probe].contains(invocation.command) {
            let formats = try ReportRequest.all(in: invocation).map(\.format)
            let canListComponents = options.searchesCode && invocation.command == .scan
            guard canListComponents || !formats.contains(.cyclonedx) else {
                throw InputError("cyclonedx needs a scan that searches the code")
            }
            let comparesApps = inputCount > 1 && formats.contains(where: \.comparesApps)
            settings.listsComponents = canListComponents && (comparesApps || formats.contains(.cyclonedx))
        }
        if invocation.command == .scan, let families = try invocation.families() ?? config.families {
            settings.families = families
        }
        for path in invocation.paths(.traffic) {
            do {
                settings.captures.append(try Capture(path: path))
            } catch {
                options.standingErrors.append(error)
            }
        }
        self.init(settings: settings, options: options)
    }
}

extension Invocation {
    func userRules() throws(InputError) -> [Rule] { try UserRules.load(paths(.rules), beside: Registry.catalogue) }

    /// Says on standard error which of them cannot be read.
    func debugSymbols() throws(InputError) -> DebugSymbols {
        let symbols = try DebugSymbols(paths: paths(.dsym))
        for warning in symbols.warnings { Console.say(warning.description) }
        return symbols
    }

    /// Nil without `--checks`.
    fileprivate func families() throws(InputError) -> Set<String>? {
        let names = all(.checks).flatMap { list in list.components(separatedBy: ",") }
        guard !names.isEmpty else { return nil }
        let known = Registry.catalogue.namesOfChecks
        for name in names where !known.contains(name) {
            let choices = known.listed(conjunction: "or")
            throw InputError("--checks takes \(choices), not \"\(name)\"." + name.suggestion(among: known))
        }
        return Registry.catalogue.families(named: names)
    }
}

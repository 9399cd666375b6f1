import Audit
import Bundles
import Files
import Gate
import Reports
import RuleEngine
import Support
import Unpacker

extension Baseline {
    private static let headSize = 4 * Int.kibibyte

    /// Reads a JSON report, or audits earlier builds as `auditor` would, and takes the report that they give.
    static func load(_ path: Path, like auditor: Auditor, config: Config) throws(InputError) -> Baseline {
        var builds = Input.expand(path)
        if FileStatus(path)?.kind != .folder {
            do {
                // Opened once, since it may be a pipe.
                let source = try Source(path: path)
                if isReport(head: try source.bytes(at: 0, count: headSize)) {
                    let content = try source.bytes(at: 0, count: source.size)
                    return try Baseline(report: content, name: path.name, catalogue: auditor.engine.catalogue)
                }
                builds = [Input(name: path.name, content: .opened(source))]
            } catch {
                throw unusable(path.name, because: error)
            }
        }
        let reports = try reports(of: builds, by: auditor.forEarlierBuilds, config: config)
        return try Baseline(inputs: reports, name: path.name, catalogue: auditor.engine.catalogue)
    }

    private static func reports(of builds: [Input], by auditor: Auditor, config: Config) throws(InputError) -> [JSON] {
        // As a report from when every waiver still held, so that the build cannot outlast a waiver's end.
        var gate = Gate(config: config.forEarlierBuilds, today: Day(unixTime: 0))
        var reports: [JSON] = []
        for build in builds {
            for assessment in auditor.audit(build) {
                let inspection = assessment.inspection
                if let error = inspection.errors.first { throw unusable(inspection.path, because: error) }
                reports.append(gate.judge(assessment).json)
            }
        }
        return reports
    }

    private static func unusable(_ name: String, because error: InputError) -> InputError {
        InputError("cannot use the baseline \(error.describe(in: name))")
    }
}

extension Auditor {
    /// The captures, the dSYMs and `--require-code` are about the new build only.
    fileprivate var forEarlierBuilds: Auditor {
        var settings = engine.settings
        settings.captures = []
        var options = options
        options.requiresCode = false
        options.standingErrors = []
        options.debugSymbols = DebugSymbols()
        return Auditor(settings: settings, options: options)
    }
}

import Audit
import Bundles
import Captures
import CheckedBytes
import Endpoints
import Gate
import Plist
import RuleEngine
import Strings
import Support
import TransportPolicy
import Unpacker

/// An app to build, zip and audit in memory.
struct App {
    static let root = "Payload/Shop.app"

    var ats: PlistValue?
    var code = Executable()
    var minimumOS = "17.0"
    var extraKeys: PlistValue = [:]
    /// Named from the app's root.
    var files: [ZipMember] = []
    var isBinary = false
    var identifier = "com.example.shop"

    init(_ ats: PlistValue? = nil, strings: [String] = [], _ change: (inout App) -> Void = { _ in }) {
        self.ats = ats
        code.strings = strings
        change(&self)
    }

    var info: PlistValue {
        [
            "CFBundleIdentifier": .string(identifier), "CFBundleExecutable": "Shop",
            "MinimumOSVersion": .string(minimumOS),
        ]
            + (ats.map { [Key.ats: $0] } ?? [:]) + extraKeys
    }

    func members(at folder: String = root) -> [ZipMember] {
        let own = [ZipMember("Info.plist", isBinary ? info.binary : info.xml), ZipMember("Shop", code.bytes)]
        return (own + files).map { member in
            member.with { $0.name = Array("\(folder)/".utf8) + $0.name }
        }
    }

    var inspection: Inspection { inspect(zipped(members())) }
    var bundle: AppBundle { inspection.bundles[0] }
    var findings: [Finding] { inspection.findings }

    func labels(of source: Rule.Source) -> [String] {
        findings.filter { finding in finding.rule.source == source }.labels
    }
}

/// 2026-06-15.
let testDay = Day(unixTime: 1_781_524_800)
let catalogue = Registry.catalogue

func inspect(
    _ content: [UInt8], name: String = "Shop.ipa", captures: [Capture] = [], family: String = "network",
    _ change: (inout Auditor.Options) -> Void = { _ in }
) -> Inspection {
    var settings = AuditSettings(today: testDay)
    settings.captures = captures
    settings.families = [family]
    var auditor = Auditor(settings: settings)
    change(&auditor.options)
    return auditor.inspect(Input(name: name, content: .opened(.memory(Bytes(content)))))[0]
}

extension Config {
    init(text: String, path: String = "config.json") throws {
        try self.init(content: Bytes(text.utf8), path: path, catalogue: catalogue)
    }
}

extension Inspection {
    var findings: [Finding] { assessed().findings }

    func assessed(team: TeamPolicy = TeamPolicy(), family: String = "network") -> Assessment {
        var settings = AuditSettings(today: testDay)
        settings.team = team
        settings.families = [family]
        return RuleEngine(catalogue: catalogue, settings: settings).assess(self)
    }

    func judged(
        config text: String = "{}", baseline: Baseline? = nil, level: GateLevel = .at(.medium),
        minimumConfidence: Confidence = .medium
    ) throws -> AuditResult {
        let config = try Config(text: text)
        var gate = Gate(
            level: level, minimumConfidence: minimumConfidence, config: config, baseline: baseline, today: testDay)
        return gate.judge(assessed(team: config.team))
    }
}

extension Assessment {
    var findings: [Finding] { bundles.flatMap(\.findings) }
}

extension [Finding] {
    var labels: [String] { map(\.key.name).sorted() }
}

/// The message of the error that `body` throws, or nil.
func failure(_ body: () throws -> Any) -> String? {
    do {
        _ = try body()
        return nil
    } catch {
        return "\(error)"
    }
}

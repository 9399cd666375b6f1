import CheckedBytes
import Files
import RuleEngine
import Support

/// The team's config file. docs/config.schema.json describes the same format.
package struct Config: Sendable {
    /// The repository's plist for one bundle.
    package struct Source: Sendable {
        package let bundle: String
        /// Relative to the working directory, unless absolute.
        package let path: Path
        /// Its line in the config.
        let line: Int?
    }

    private enum Key: String, CaseIterable {
        case version, checks, failOn, severity, waivers, sources, firstPartyDomains, requirePins
        case report, answers, findings
        case schema = "$schema"
    }

    package static let defaultPath = ".ipa-audit.json"
    private static let sizeLimit = 16 * Int.mebibyte
    private static let version = 1

    private var file = Path("")
    package private(set) var families: Set<String>?
    package private(set) var failOn: GateLevel?
    /// Severity overrides, by rule id.
    package private(set) var severities: [String: Severity] = [:]
    package private(set) var waivers: [Waiver] = []
    package private(set) var team = TeamPolicy()
    package private(set) var sources: [Source] = []
    package private(set) var record = TesterRecord()

    /// The file's name, for messages.
    package var path: String { file.name }

    package init() {}

    package init(path: Path, catalogue: Catalogue) throws(InputError) {
        let content = try File.contents(of: path, limit: Self.sizeLimit)
        try self.init(content: content, file: path, catalogue: catalogue)
    }

    package init(content: Bytes, path: String, catalogue: Catalogue) throws(InputError) {
        try self.init(content: content, file: Path(path), catalogue: catalogue)
    }

    private init(content: Bytes, file: Path, catalogue: Catalogue) throws(InputError) {
        self.file = file
        do {
            let root = ConfigField(name: "the config", value: try JSONReader.read(content), line: 1)
            // Check the version first: a newer config may have unknown keys, and the version error is more helpful.
            try Self.checkVersion(in: root)
            for field in try root.fields(among: Key.allCases.map(\.rawValue), called: "key") {
                try read(field, catalogue: catalogue)
            }
        } catch {
            throw error.located(in: path)
        }
    }

    /// The config for auditing an earlier build as a baseline.
    package var forEarlierBuilds: Config {
        var config = self
        config.record = record.beforeFixes
        return config
    }

    private static func checkVersion(in root: ConfigField) throws(InputError) {
        for field in try root.fields() where field.name == Key.version.rawValue && field.value.integer != version {
            throw field.issue("version must be the number \(version), the only one that this ipa-audit reads")
        }
    }

    private mutating func read(_ field: ConfigField, catalogue: Catalogue) throws(InputError) {
        switch Key(rawValue: field.name) {
        case .checks:
            var names: [String] = []
            for item in try field.items() { names.append(try item.choice(among: catalogue.namesOfChecks)) }
            guard !names.isEmpty else { throw field.issue("checks is empty, so nothing would be audited") }
            families = catalogue.families(named: names)
        case .failOn:
            failOn = GateLevel(try field.choice(among: GateLevel.names))
        case .severity:
            for item in try field.fields(among: catalogue.ids, called: "rule") {
                severities[item.name] = try item.choice(of: Severity.self)
            }
        case .waivers:
            let waivable = catalogue.adding([.manual])
            for item in try field.items() { waivers.append(try Waiver(item, catalogue: waivable)) }
        case .sources:
            for item in try field.fields() {
                sources.append(Source(bundle: item.name, path: locate(try item.text()), line: item.line))
            }
        case .firstPartyDomains:
            for item in try field.items() { team.firstPartyDomains.append(try item.host()) }
        case .requirePins:
            for item in try field.items() { team.requiredPins.append(try item.host()) }
        case .report:
            record.engagement = try TesterRecord.Engagement(field)
        case .answers:
            try record.readAnswers(field, catalogue: catalogue)
        case .findings:
            try record.readFindings(field)
        case .version, .schema, nil:
            break
        }
    }

    /// A path is relative to the config file, or else, if nothing is there, to the working directory.
    private func locate(_ written: String) -> Path {
        let slashed = Path(written.escaping { scalar in scalar == "\\" ? "/" : nil })
        guard !slashed.bytes.starts(with: "/"), file.bytes.contains("/") else { return slashed }
        let besideConfig = file.folder.appending(slashed.bytes)
        return FileStatus(besideConfig) == nil ? slashed : besideConfig
    }
}

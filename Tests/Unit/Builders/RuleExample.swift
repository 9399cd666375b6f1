import Audit
import Bundles
import Captures
import CheckedBytes
import Hosts
import RuleEngine
import Servers
import Support
import TransportPolicy

/// One of a rule's example bundles, read from Rules/. Comments in its Info.plist, `<!-- name: value -->`, state what
/// else it assumes: the executable's content, the team's config, or a server. A `.har` file is passed as a capture,
/// and a `.m` file is compiled into the executable.
struct RuleExample {
    private static let plainPlist = "<plist><dict><key>CFBundleName</key><string>A</string></dict></plist>"

    private let rule: Rule
    private var members: [ZipMember] = []
    private var captures: [Capture] = []
    private var compiled: [UInt8]?
    private var assumptions: [String: [String]] = [:]

    /// `side` is "before" or "after".
    init(_ files: [Rule.ExampleFile], side: String, of rule: Rule) throws {
        self.rule = rule
        for file in files {
            let content = try Machine.read("Rules/\(rule.id)/\(side)/\(file.path)")
            if file.path.hasSuffix(".har") {
                captures.append(try Capture(content: Bytes(content), file: file.path))
            } else if file.path.hasSuffix(".m") {
                compiled = try Machine.compile("Rules/\(rule.id)/\(side)/\(file.path)")
            } else {
                members.append(ZipMember("A.app/\(file.path)", content))
            }
        }
        let plist = files.first { file in file.path == "Info.plist" }?.text ?? ""
        for line in plist.components(separatedBy: "\n") where line.hasPrefix("<!-- ") {
            let parts = line.dropFirst("<!-- ".count).dropLast(" -->".count).split(separator: ": ", maxSplits: 1)
            assumptions[String(parts[0]), default: []].append(String(parts[1]))
        }
        if !files.contains(where: { file in file.path == "Info.plist" }) {
            members.append(ZipMember("A.app/Info.plist", Array(Self.plainPlist.utf8)))
        }
        if rule.family == "platform", compiled == nil { compiled = LinkedExecutable(assuming: assumptions).bytes }
        for secret in values("file made at run time").compactMap(MadeSecret.init) {
            members.append(ZipMember("A.app/credentials", secret.content))
        }
    }

    /// The findings of its own rule.
    var findings: [Finding] {
        let hasCode = rule.source == .code
        let content = zipped(hasCode ? members + [ZipMember("A.app/A", compiled ?? executable.bytes)] : members)
        var inspection = inspect(content, captures: captures, family: rule.family) { options in
            options.searchesCode = hasCode
        }
        if let server = values("server").first { inspection.record([record(of: server)]) }
        if let name = values("distribution").first { inspection.assume(distribution: name) }

        var team = TeamPolicy()
        team.firstPartyDomains = values("firstPartyDomains").map { name in Host(name) }
        team.requiredPins = values("requirePins").map { name in Host(name) }
        return inspection.assessed(team: team, family: rule.family).findings.filter { finding in
            finding.rule.id == rule.id
        }
    }

    private func values(_ name: String) -> [String] { assumptions[name, default: []] }

    private var executable: Executable {
        Executable(
            strings: values("string"), symbols: values("import"), selectors: values("selector"),
            isEncrypted: values("executable") == ["encrypted"])
    }

    /// From a description such as "TLS 1.0, TLS 1.2" or "TLS 1.3, CA pin AAAA…".
    private func record(of server: String) -> ProbeRecord {
        let pin = server.split(separator: "CA pin ").dropFirst().first.map(String.init)
        var reading = ServerReading(host: Host(pin == nil ? "legacy.example.com" : "api.example.com"), port: 443)
        for version in TLSVersion.allCases where server.contains("TLS \(version.rawValue)") {
            reading.offers.append(.init(version: version, kind: .standard, suite: ""))
        }
        reading.chain = [pinB, pin ?? pinA].map { pin in
            .init(subject: "", keyType: "EC", keyBits: 256, signatureHash: "SHA256", pin: pin)
        }
        return ProbeRecord(host: reading.host, port: reading.port, outcome: .read(reading))
    }
}

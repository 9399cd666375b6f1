import Bundles
import CheckedBytes
import Gate
import Reports
import RuleEngine
import Support
import Testing

/// An analysis of another family, which the gate and the reporters have never heard of.
private struct LitterAnalysis: Analysis {
    static let rules = [
        Rule(
            id: "litter", title: "Litter", severity: .high, family: "hygiene", needs: .plist, standards: ["CWE-540"],
            needsReview: false, guidance: .init(summary: "Litter.", why: "Why.", verify: "Look.", fix: "Tidy up."),
            before: [.init(path: "notes.txt", text: "a"), .init(path: "core", text: nil)],
            after: [.init(path: "notes.txt", text: "b")])
    ]

    init(settings: AuditSettings) {}

    func findings(in bundle: AppBundle, of inspection: Inspection) -> [Finding] {
        let observation = Observation(
            subject: "core",
            location: .offset(0x40, file: "Shop"),
            message: "It holds \(name: "core").",
            evidence: [.symbol("_dump", at: .function("main", address: 0x1_0000_4F10, file: "Shop"))])
        return [Finding(observation, of: Self.rules[0], in: bundle)]
    }

    func sections(of inspection: Inspection, for reportDetail: ReportDetail) -> [ReportSection] {
        [ReportSection("Bins", .afterFindings, blocks: [.paragraph("All bins are full")])]
    }

    func fields(of bundle: AppBundle) -> [JSON.Member] { [JSON.Member(key: "bins", value: .string("full"))] }
}

/// The test of the architecture: a new family needs no change to the gate or to a reporter.
struct NewFamilyTests {
    private let litter = Catalogue([LitterAnalysis.self])

    private func judged(config text: String = "{}", baseline: Baseline? = nil) throws -> AuditResult {
        let config = try Config(content: Bytes(text.utf8), path: "c.json", catalogue: litter)
        var settings = AuditSettings(today: testDay)
        settings.families = ["hygiene"]
        let engine = RuleEngine(catalogue: litter, settings: settings)
        var gate = Gate(config: config, baseline: baseline, today: testDay)
        return gate.judge(engine.assess(App().inspection))
    }

    private func report(_ format: ReportFormat) throws -> String {
        format.reporter(ReportSettings(catalogue: litter)).report([try judged()])
    }

    @Test(arguments: ReportFormat.allCases.filter { $0 != .cyclonedx && $0 != .answers })
    func everyFormatShowsItsFinding(format: ReportFormat) throws {
        #expect(try report(format).contains("It holds core."))
    }

    @Test(arguments: [ReportFormat.text, .html, .markdown])
    func formatsForPeopleShowItsSection(format: ReportFormat) throws {
        #expect(try report(format).contains("All bins are full"))
    }

    @Test func typedLocationsBecomeTextAndFields() throws {
        #expect(try report(.text).contains("_dump  (Shop: main at 0x100004f10)"))
        #expect(try report(.markdown).contains("Shop+0x40"))
        let line = try report(.jsonl)
        #expect(line.contains(#""location":{"file":"Shop","keyPath":[],"offset":64}"#))
        #expect(line.contains(#"{"text":"_dump","file":"Shop","function":"main","address":"0x100004f10"}"#))
        #expect(line.contains(#""bins":"full""#))
    }

    @Test func waiversAndBaselinesServeIt() throws {
        #expect(try judged().verdict == .fail)
        #expect(try judged(config: #"{"waivers": [{"rule": "litter", "reason": "agreed"}]}"#).verdict == .pass)
        let baseline = try Baseline(report: Bytes(try report(.json).utf8), name: "b.json", catalogue: litter)
        #expect(try judged(baseline: baseline).statuses == ["litter unchanged"])
    }

    @Test func itsExamplesMayBeAnyFiles() {
        let page = RuleReference.markdown(litter.rules)
        #expect(page.contains("```diff\n  [notes.txt]\n- a\n- [core]\n- (binary)\n+ b\n```"))
    }
}

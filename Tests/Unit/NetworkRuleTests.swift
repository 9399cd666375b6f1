import Audit
import Captures
import CheckedBytes
import Endpoints
import Hosts
import Plist
import Reports
import RuleEngine
import Servers
import Strings
import Support
import Testing
import TransportPolicy

struct NetworkRuleTests {
    static let configurations: [(PlistValue, [String])] = [
        (
            [Key.arbitraryLoads: false]
                + exceptions(["a.com": tls("TLSv1.3") + [Key.insecureHTTP: false, Key.entryNIAP: "none"]]), []
        ),
        (
            exceptions(["intranet": http, "x.onion": http, "100.64.0.0/10": http]),
            ["100.64.0.0/10", "intranet", "x.onion"].map { "private-host-exception \($0)" }
        ),
        (
            exceptions(["intranet": http + subdomains, "10.0.0.0/7": http]),
            ["overbroad-exception 10.0.0.0/7", "overbroad-exception intranet"]
        ),
        (exceptions(["co.uk": http, "8.8.0.0/16": http]), ["cleartext-domain 8.8.0.0/16", "cleartext-domain co.uk"]),
        (
            exceptions([".a.com": http, "a.com ": tls("TLSv1.0")]),
            ["invalid-domain-key .a.com", "invalid-domain-key a.com "]
        ),
        (exceptions([Key.arbitraryLoads: true]), ["misplaced-key \(Key.arbitraryLoads)"]),
        (["a.com": http], ["unknown-key a.com"]),
        (exceptions(["a.com": tls("1.2"), "b.org": tls("TLSv1.4")]), ["invalid-value \(Key.minimumTLS)"]),
        (
            optOut + exceptions(["8.8.8.8": strict, "localhost": strict]),
            ["ats-disabled", "global-opt-out-with-opt-in"]
        ),
        (exceptions(["a.com": pins("a.com")]), ["misplaced-key \(Key.pinnedDomains)", "pin-invalid a.com"]),
        (pins("a.com", ["47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU="]), ["pin-invalid a.com"]),
        (pins("a.com", [pinA, pinA, "short"]), ["pin-without-backup a.com"]),
        (
            pins("a.com", with: subdomains) + exceptions(["x.a.com": http]),
            ["cleartext-domain x.a.com", "pin-bypassed a.com"]
        ),
    ]

    @Test(arguments: configurations)
    func aConfigurationGivesExactlyItsFindings(ats: PlistValue, expected: [String]) {
        #expect(App(ats).labels(of: .configuration) == expected)
    }

    @Test func buildVariablesCountOnlyInASourcePlist() {
        let ats = exceptions(["$(HOST)": http]) + [Key.arbitraryLoads: "$(OPEN)"]
        let source = inspect(App(ats).info.xml, name: "Info.plist").findings
        #expect(source.labels == ["ats-disabled", "cleartext-domain $(HOST)", "invalid-value \(Key.arbitraryLoads)"])
        #expect(source.filter { $0.severity == .high }.allSatisfy { $0.confidence == .medium })
        #expect(
            App(ats).labels(of: .configuration) == [
                "invalid-domain-key $(HOST)", "invalid-value \(Key.arbitraryLoads)",
            ])
    }

    @Test func whatBlocksAURLDependsOnWhatLoadsIt() {
        func open(_ app: App) -> [String] {
            app.findings.filter { $0.rule.id == "cleartext-endpoint" }.map { "\($0.subject!) \($0.confidence)" }
        }
        let page = ZipMember("www/a.html", text: "<img src=\"http://web.a.com/\">")
        let urls = ["http://api.a.com/", "http://tv.a.com/live.m3u8", "http://www.apple.com/", "http://8.8.8.8/"]
        #expect(open(App(strings: urls) { $0.files = [page] }).isEmpty)
        #expect(open(App([Key.webContent: true], strings: urls) { $0.files = [page] }) == ["web.a.com medium"])
        let start = ZipMember("capacitor.config.json", text: #"{"server": {"url": "http://web.a.com/"}}"#)
        #expect(open(App([Key.webContent: true]) { $0.files = [start] }) == ["web.a.com medium"])
        #expect(open(App([Key.media: true], strings: urls)) == ["tv.a.com medium"])
        #expect(open(App(strings: urls) { $0.minimumOS = "16.0" }) == ["8.8.8.8 medium"])
        #expect(open(App(optOut, strings: ["see http://a.com/ for help"])) == ["a.com low"])
        #expect(open(App(strings: ["http://a.com/"]) { $0.code.symbols = ["_curl_easy_setopt"] }) == ["a.com medium"])
        let dart = ZipMember(
            "Frameworks/App.framework/App",
            Executable(strings: ["http://a.com/"], symbols: ["_kDartIsolateSnapshotData"]).bytes)
        #expect(open(App { $0.files = [dart] }) == ["a.com medium"])
        #expect(
            open(App { $0.files = [dart.with { $0.content = Executable(strings: ["http://a.com/"]).bytes }] }).isEmpty)
    }

    @Test func nothingIsCalledUnusedUnlessAllCodeWasRead() {
        let ats = exceptions(["a.com": http + subdomains]) + [Key.webContent: true]
        #expect(App(ats).labels(of: .code) == ["unused-exception \(Key.webContent)", "unused-exception a.com"])
        #expect(App(ats) { $0.code.isEncrypted = true }.labels(of: .code) == ["code-not-inspected"])
        #expect(App(ats) { $0.files = [ZipMember("a.json", [1]).with { $0.flags = 1 }] }.labels(of: .code).isEmpty)
        #expect(
            App(ats) { $0.extraKeys = ["Server": "api.a.com"] }.labels(of: .code) == [
                "unused-exception \(Key.webContent)"
            ])
    }

    @Test func trafficAnswersForAnEncryptedApp() throws {
        let har = #"{"log": {"entries": [{"request": {"url": "http://x.a.com/"}}]}}"#
        let capture = try Capture(content: Bytes(har.utf8), file: "c.har")
        let content = zipped(App(exceptions(["a.com": http + subdomains])) { $0.code.isEncrypted = true }.members())
        let findings = inspect(content, captures: [capture]).findings
        #expect(findings.labels == ["cleartext-domain a.com", "cleartext-endpoint x.a.com", "code-not-inspected"])
        #expect(findings.allSatisfy { $0.confidence == .high })
    }

    @Test(
        arguments: [([:], true), (["TSKEnforcePinning": false], false), (["TSKExpirationDate": "2026-01-01"], false)]
            as [(PlistValue, Bool)])
    func trustKitPinsCountWhileTheyAreEnforced(extra: PlistValue, counts: Bool) {
        let domain: PlistValue =
            ["TSKIncludeSubdomains": true, "TSKPublicKeyHashes": [.string(pinA), .string(pinB)]] + extra
        var team = TeamPolicy()
        team.requiredPins = [Host("api.a.com")]
        let app = App { $0.extraKeys = ["TSKConfiguration": ["TSKPinnedDomains": ["a.com": domain]]] }
        #expect(app.inspection.assessed(team: team).findings.isEmpty == counts)
    }
}

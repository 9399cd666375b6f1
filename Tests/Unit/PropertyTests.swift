import Audit
import Bundles
import CheckedBytes
import Endpoints
import Gate
import Hosts
import Plist
import RuleEngine
import Strings
import Suggestion
import Support
import Testing
import TransportPolicy

extension SeededRandom {
    fileprivate mutating func app() -> App {
        let strings = Self.hosts.filter { _ in chance(20) }.map {
            pick(["http://\($0)/", "https://\($0)/", "http://%@.\($0)/", $0])
        }
        var app = App(policy(), strings: strings)
        app.minimumOS = pick(["9.0", "15.0", "17.0"])
        app.code.symbols = chance(40) ? ["_OBJC_CLASS_$_WKWebView"] : []
        app.code.isEncrypted = chance(15)
        return app
    }
}

extension BundlePolicy {
    /// The answer to every request of a fixed list, without the shortcuts of `widenings`.
    fileprivate var answers: [EffectivePolicy] {
        SeededRandom.hosts.flatMap { host in
            target.eras.flatMap { os in
                LoadingAPI.allCases.map { decide(Request(Host(host), via: $0, on: os)).effectivePolicy }
            }
        }
    }
}

struct PropertyTests {
    @Test(arguments: 0..<60)
    func encodingAndKeyOrderChangeNoFinding(seed: Int) {
        var random = SeededRandom(seed: seed)
        var app = random.app()
        func summary(_ app: App) -> [String] { app.findings.map { "\([$0].labels) \($0.confidence)" }.sorted() }
        let expected = summary(app)
        for isBinary in [true, false] {
            (app.isBinary, app.ats) = (isBinary, app.ats?.shuffled(&random))
            #expect(summary(app) == expected)
        }
    }

    @Test(arguments: 0..<100)
    func explainAgreesWithTheFindings(seed: Int) {
        var random = SeededRandom(seed: seed)
        let inspection = App(random.policy()).inspection
        let labels = Set(inspection.findings.labels)
        let policy = inspection.bundles[0].policy
        #expect(labels.contains("ats-disabled") == policy.decide(Request(Host("nobody.net"))).effectivePolicy.cleartext)
        for host in SeededRandom.hosts.map({ Host($0) }) where !host.isPrivate {
            let decision = policy.decide(Request(host))
            guard case .entry(let key) = decision.cause, decision.isCertain else { continue }
            let effectivePolicy = decision.effectivePolicy
            #expect(
                effectivePolicy.cleartext == !labels.isDisjoint(with: [
                    "cleartext-domain \(key)", "overbroad-exception \(key)",
                ]))
            #expect((effectivePolicy.tlsFloor < .tls12) == labels.contains("tls-lowered \(key)"))
            #expect(effectivePolicy.forwardSecrecy != labels.contains("forward-secrecy-disabled \(key)"))
        }
    }

    @Test(arguments: 0..<60)
    func aReportAgainstItselfHasNothingNew(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let inspection = random.app().inspection
        let result = try inspection.judged(baseline: try inspection.judged().asBaseline(), level: .at(.info))
        #expect(result.findings.allSatisfy { $0.status == .unchanged && !$0.isNarrowing } && result.fixed.isEmpty)
    }

    @Test(arguments: 0..<150)
    func aSuggestionAllowsNothingNewKeepsTrafficWorkingAndPassesTheBaseline(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var app = random.app()
        let old = app.inspection
        let before = old.bundles[0]
        app.ats = try PlistDocument(Bytes(Suggestion(for: before).xml.utf8))[Key.ats]
        let new = app.inspection
        let after = new.bundles[0].policy
        #expect(zip(after.answers, before.policy.answers).allSatisfy { !$0.isWeaker(than: $1) })
        for endpoint in before.evidence.endpoints where endpoint.isCleartext {
            let wasAllowed = after.target.eras.allSatisfy {
                before.policy.decide(Request(endpoint.host, on: $0)).effectivePolicy.cleartext
            }
            #expect(!wasAllowed || after.decide(Request(endpoint.host)).effectivePolicy.cleartext)
        }
        #expect(try new.judged(baseline: try old.judged().asBaseline()).verdict == .pass)
    }

    @Test(arguments: 0..<100)
    func comparingPoliciesMissesNoWidening(seed: Int) {
        var random = SeededRandom(seed: seed)
        let (old, new) = (App(random.policy()).bundle.policy, App(random.policy()).bundle.policy)
        let isWider = zip(new.answers, old.answers).contains { $0.isWeaker(than: $1) }
        #expect(!isWider || !new.widenings(since: old).isEmpty)
        #expect(new.widenings(since: new).isEmpty)
    }

    @Test(arguments: 0..<8)
    func noDamageTurnsAFailingAppIntoAPassingOne(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let members = [
            App(optOut).members(), App().members() + [App(optOut).members(at: App.root + "/PlugIns/S.appex")[0]],
            App { $0.files = [ZipMember("Info-iphoneos.plist", App(optOut).info.xml)] }.members(),
            App { ($0.minimumOS, $0.files) = ("16.0", [ZipMember("a.txt", text: "\"http://8.8.8.8/\"")]) }.members(),
        ][seed % 4]
        let whole = zipped(
            members.map { member in member.with { $0.method = seed < 4 || $0.content.count > 1000 ? 8 : 0 } })
        #expect(try inspect(whole).judged().verdict == .fail)
        for _ in 0..<250 {
            var damaged = whole
            // Half of the damage goes to the directory, where one byte can hide a whole file.
            let place = random.chance(50) ? whole.count - 1 - random.below(260) : random.below(whole.count)
            switch random.below(4) {
            case 0: damaged.removeLast(whole.count - place)
            case 1: damaged.remove(at: place)
            default: damaged[place] ^= UInt8(1 + random.below(255))
            }
            #expect(try inspect(damaged).judged().verdict != .pass, "byte \(place) of \(whole.count)")
        }
    }
}

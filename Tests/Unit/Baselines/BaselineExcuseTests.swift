import CheckedBytes
import Gate
import Plist
import Redaction
import Reports
import RuleEngine
import Support
import Testing
import TransportPolicy

private let expired = #", "expires": "2020-01-01""#
private let withSubdomains = #", "subdomains": true"#

private func waiving(_ rule: String, _ extra: String = withSubdomains) -> String {
    #"{"firstPartyDomains": ["ours.com"], "waivers": [{"rule": "\#(rule)", "reason": "agreed"\#(extra)}]}"#
}

private let noWaivers = #"{"firstPartyDomains": ["ours.com"]}"#

private func compare(
    _ old: PlistValue, under oldConfig: String = "{}", with new: PlistValue, under newConfig: String = "{}",
    minimumConfidence: Confidence = .medium
) throws -> AuditResult {
    let baseline = try App(old).inspection.judged(config: oldConfig).asBaseline()
    return try App(new).inspection.judged(config: newConfig, baseline: baseline, minimumConfidence: minimumConfidence)
}

extension AuditResult {
    fileprivate var failing: [String] {
        findings.filter(\.failsGate).map { judged in "\(judged.rule.id) \(judged.status?.rawValue ?? "")" }
    }
}

/// What a baseline excuses, and what it must not.
struct BaselineExcuseTests {
    static let waivedAndNarrower: [(String, PlistValue, PlistValue)] = [
        ("ats-disabled", optOut, exceptions(["com": http + subdomains])),
        ("ats-disabled", optOut, [Key.webContent: true]),
        ("overbroad-exception", exceptions(["com": http + subdomains]), exceptions(["a.com": http])),
        ("cleartext-domain", exceptions(["a.com": http + subdomains]), exceptions(["x.a.com": http])),
        ("cleartext-domain", exceptions(["8.8.8.0/24": http]), exceptions(["8.8.8.8": http])),
        ("tls-lowered", exceptions(["a.com": tls("TLSv1.0") + subdomains]), exceptions(["x.a.com": tls("TLSv1.1")])),
        (
            "forward-secrecy-disabled", exceptions(["a.com": noForwardSecrecy + subdomains]),
            exceptions(["x.a.com": noForwardSecrecy])
        ),
        ("first-party-exception", exceptions(["ours.com": http + subdomains]), exceptions(["x.ours.com": http])),
    ]

    @Test(arguments: waivedAndNarrower)
    func aNarrowerFormPassesOnlyWhileTheWaiverHolds(rule: String, old: PlistValue, new: PlistValue) throws {
        #expect(try compare(old, under: waiving(rule), with: new, under: waiving(rule)).verdict == .pass)
        let otherBundle = withSubdomains + #", "bundle": "com.example.other""#
        for config in [noWaivers, waiving(rule, withSubdomains + expired), waiving(rule, otherBundle)] {
            #expect(try compare(old, under: waiving(rule), with: new, under: config).verdict == .fail)
        }
    }

    @Test func aWaiverThatLostItsSubdomainsExcusesNone() throws {
        let result = try compare(
            exceptions(["a.com": http + subdomains]), under: waiving("cleartext-domain"),
            with: exceptions(["x.a.com": http]), under: waiving("cleartext-domain", #", "subject": "a.com""#))
        #expect(result.failing == ["cleartext-domain new"])
    }

    @Test func anAcceptedEntryCannotGrowIntoAnEndedWaiver() throws {
        let result = try compare(
            optOut + exceptions(["a.com": http]), under: waiving("ats-disabled"),
            with: exceptions(["a.com": http + subdomains]))
        #expect(result.failing == ["cleartext-domain wider"])
    }

    @Test func anEndedWaiverTakesNothingElseWithIt() throws {
        let both = exceptions(["a.com": http + tls("TLSv1.0") + subdomains])
        let narrowed = try compare(both, under: waiving("tls-lowered"), with: exceptions(["x.a.com": http]))
        #expect(narrowed.verdict == .pass)

        let optIn = optOut + exceptions(["a.com": subdomains])
        #expect(try compare(optIn, under: waiving("ats-disabled"), with: optIn).failing == ["ats-disabled new"])

        let redundant = try compare(
            exceptions(["a.com": http + subdomains, "x.a.com": http]),
            under: waiving("cleartext-domain", #", "subject": "x.a.com""#),
            with: exceptions(["a.com": http + subdomains]))
        #expect(redundant.verdict == .pass)
    }

    static let uncertainAndCertain: [(PlistValue, PlistValue)] = [
        ([Key.arbitraryLoads: "YES"], optOut),
        (optOut + [Key.media: "NO"], optOut),
        ([Key.webContent: 2], [Key.webContent: true]),
        (exceptions(["a.com": [Key.insecureHTTP: "true"]]), exceptions(["a.com": http])),
        (exceptions(["a.com": tls("1.0")]), exceptions(["a.com": tls("TLSv1.0")])),
        (exceptions(["a.com": [Key.forwardSecrecy: "NO"]]), exceptions(["a.com": noForwardSecrecy])),
        (exceptions(["A.com": http]), exceptions(["a.com": http])),
        (exceptions(["a.com": http + [Key.subdomains: "YES"]]), exceptions(["a.com": http + subdomains])),
    ]

    @Test(arguments: uncertainAndCertain, [Confidence.medium, .high])
    func aDoubtThatBecameCertainIsWider(pair: (PlistValue, PlistValue), minimum: Confidence) throws {
        let (uncertain, certain) = pair
        let failing = try compare(uncertain, with: certain, minimumConfidence: minimum).failing
        #expect(failing.count == 1 && failing.allSatisfy { finding in finding.hasSuffix(" wider") })
        #expect(try compare(certain, with: uncertain, minimumConfidence: minimum).verdict == .pass)
        #expect(try compare(uncertain, with: uncertain, minimumConfidence: minimum).verdict == .pass)
    }

    @Test func aCertainKeyBesideADoubtfulOneIsWiderOnce() throws {
        let both = exceptions(["A.com": http, "a.com": http])
        #expect(try compare(exceptions(["A.com": http]), with: both).failing.contains("cleartext-domain wider"))
        #expect(try compare(both, with: both).verdict == .pass)
    }

    @Test func anOldSDKWhoseWaiverEndedExcusesNoEntry() throws {
        let old = App { app in app.code.sdk = 8 }
        let config = waiving("ats-disabled-by-old-sdk")
        let baseline = try old.inspection.judged(config: config).asBaseline()
        #expect(
            try App(exceptions(["a.com": http])).inspection.judged(config: config, baseline: baseline).verdict == .pass)
        for key in ["a.com", "8.8.8.8"] {
            #expect(try App(exceptions([key: http])).inspection.judged(baseline: baseline).verdict == .fail)
        }
    }

    @Test func fixingAKeyThatTheOptOutCoveredIsNoWider() throws {
        #expect(try compare(optOut + exceptions(["A.com": http]), with: exceptions(["a.com": http])).verdict == .pass)
    }

    @Test func whatWasBelowTheConfidenceExcusesNoNarrowerForm() throws {
        let (old, new): (PlistValue, PlistValue) = ([Key.arbitraryLoads: "YES"], exceptions(["a.com": http]))
        #expect(try compare(old, with: new).verdict == .pass)
        #expect(try compare(old, with: new, minimumConfidence: .high).failing == ["cleartext-domain new"])
    }

    @Test func aFixedFindingRepeatsNoSecret() throws {
        let key = "http://me:MASKME@a.com/?key=MASKME"
        let old = App(optOut + exceptions([key: http]), strings: ["http://b.com/?key=MASKME"])
        let report = try old.inspection.judged().json.compactText.replacing(URLMask.mask, with: "SECRET")
        let baseline = try Baseline(report: Bytes(report.utf8), name: "base.jsonl", catalogue: catalogue)
        let result = try App().inspection.judged(baseline: baseline)
        #expect(result.fixed.count == 3 && report.contains("SECRET"))
        #expect(!result.json.compactText.contains("SECRET"))
    }

    @Test(arguments: 0..<60)
    func aReportAgainstItselfHasNothingNewAtAnyConfidence(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let ats = random.policy()
        let result = try compare(ats, with: ats, minimumConfidence: .high)
        #expect(result.findings.allSatisfy { judged in judged.status == .unchanged })
    }

    @Test(arguments: 0..<60)
    func endingAWaiverChangesOnlyWhatItCovered(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let ats = random.policy()
        let rule = random.pick(["ats-disabled", "cleartext-domain", "tls-lowered"])
        for judged in try compare(ats, under: waiving(rule), with: ats, under: noWaivers).findings {
            #expect(judged.status == (judged.rule.id == rule ? .new : .unchanged))
        }
    }
}

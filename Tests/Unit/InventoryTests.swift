import Bundles
import Gate
import Inventory
import Plist
import Redaction
import Reports
import RuleEngine
import Signing
import Support
import Testing

private let domainsKey = "com.apple.developer.associated-domains"

/// What the inventory lists, and what it calls changed.
struct InventoryTests {
    private func shop(hosts: [String] = ["a.kit.com"], keys: PlistValue = [:], files: [ZipMember] = []) -> App {
        let strings = hosts.map { host in "https://\(host)/v1" } + ["See https://docs.kit.com/help for more"]
        let info: PlistValue = ["CFBundleShortVersionString": "5.8.1"]
        return App(strings: ["https://shop.com/"]) { app in
            app.extraKeys = keys
            app.files =
                files + [
                    ZipMember("Frameworks/Kit.framework/Kit", Executable(strings: strings).bytes),
                    ZipMember("Frameworks/Kit.framework/Info.plist", info.binary),
                    ZipMember("Frameworks/libswiftCore.dylib", Executable().bytes),
                    ZipMember("Shop.debug.dylib", Executable().bytes),
                ]
        }
    }

    private func judged(
        _ app: App, entitlements: PlistValue = [:], family: String = "platform", against earlier: AuditResult? = nil
    ) throws -> AuditResult {
        var inspection = inspect(zipped(app.members()), family: family)
        var identity = inspection.bundles[0].signingIdentity
        identity.distribution = .adHoc
        identity.team = "TEAM"
        identity.deviceCount = 3
        identity.entitlements = entitlements.entries ?? []
        inspection.bundles[0].facts[SigningIdentity.self] = identity
        InventoryAnalysis(settings: AuditSettings(today: testDay)).conclude(&inspection, budgets: InputBudgets())

        let baseline = try earlier.map { earlier in
            try Baseline(inputs: [earlier.json], name: "b.json", catalogue: catalogue)
        }
        var gate = Gate(baseline: baseline, today: testDay)
        return gate.judge(inspection.assessed(family: family))
    }

    private func inventory(of result: AuditResult) -> JSON? { result.json["bundles"]?.elements?.first?["inventory"] }

    private func report(_ result: AuditResult, as format: ReportFormat = .text) -> String {
        format.reporter(ReportSettings(catalogue: catalogue)).report([result])
    }

    private func changes(in result: AuditResult) -> [String] {
        result.changes.map { change in "\(change.direction) \(change.kind) \(change.name)" }
    }

    @Test func itListsEachKind() throws {
        let keys: PlistValue = [
            "NSCameraUsageDescription": "Scans", "CFBundleURLTypes": [["CFBundleURLSchemes": ["shop", "shop"]]],
        ]
        let result = try judged(shop(keys: keys), entitlements: [domainsKey: ["applinks:a.com"]])
        let expected = """
            {"distribution":"ad-hoc","team":"TEAM","deviceCount":3,"entitlements":{"\(domainsKey)":["applinks:a.com"]},\
            "permissions":{"NSCameraUsageDescription":"Scans"},"urlSchemes":["shop"],\
            "associatedDomains":["applinks:a.com"],\
            "frameworks":[{"name":"Kit","version":"5.8.1","linkage":"dynamic","hosts":["a.kit.com"]}],\
            "listsStaticSDKs":false}
            """
        #expect(inventory(of: result)?.compactText == expected)
    }

    @Test(arguments: [ReportFormat.text, .html, .markdown])
    func formatsForPeopleShowItUnlessOnlyNetworkRuns(format: ReportFormat) throws {
        #expect(try report(judged(shop()), as: format).contains("team TEAM, 3 devices"))
        #expect(try !report(judged(shop(), family: "network"), as: format).contains("Inventory"))
    }

    @Test func aBaselineShowsWhatWasAdded() throws {
        let earlier = try judged(shop(), entitlements: ["groups": ["a"], "debug": false])
        let later = try judged(
            shop(hosts: ["a.kit.com", "b.kit.com"], keys: ["NSCameraUsageDescription": "Scans"]),
            entitlements: ["groups": ["b", "a"], "debug": true, domainsKey: ["applinks:a.com"]], against: earlier)
        let expected = [
            "added host b.kit.com", "added permission NSCameraUsageDescription", "added entitlement \(domainsKey)",
            "added entitlement debug", "changed entitlement groups",
        ]
        #expect(changes(in: later) == expected)
        #expect(report(later).contains("~ changed       entitlement groups: a → a, b"))
    }

    @Test func aNewExtensionAddsAllThatItHas() throws {
        let share = App { app in
            app.identifier = "com.example.shop.share"
            app.extraKeys = ["NSCameraUsageDescription": "Scans"]
        }
        let later = try judged(shop(files: share.members(at: "PlugIns/Share.appex")), against: judged(shop()))
        #expect(changes(in: later) == ["added permission NSCameraUsageDescription"])
    }

    @Test func aBaselineWithoutAnInventoryAddsNothing() throws {
        #expect(try judged(shop(), against: judged(shop(), family: "network")).changes.isEmpty)
    }

    @Test func itQuotesNothingThatCouldBeAKey() throws {
        let line = String(repeating: "Ab3+", count: 16)
        let app = shop(keys: ["NSCameraUsageDescription": .string("Key:\n\(line)\n")])
        let result = try judged(app, entitlements: ["blob": .data([1, 2, 3])])
        #expect(inventory(of: result)?["permissions"]?["NSCameraUsageDescription"] == .string("***"))
        #expect(inventory(of: result)?["entitlements"]?["blob"] == .string("***"))
    }

    @Test func hostileValuesAreBoundedAndInert() throws {
        let schemes = PlistValue.array((0..<5000).map { number in .string("\u{1B}[31m\(number)") })
        var app = shop(keys: ["CFBundleURLTypes": [["CFBundleURLSchemes": schemes]]])
        app.isBinary = true
        let result = try judged(app, entitlements: ["odd": .real(.nan)])
        #expect(inventory(of: result)?["urlSchemes"]?.elements?.count == 2000)
        #expect(inventory(of: result)?["truncated"] == .boolean(true))
        #expect(inventory(of: result)?["entitlements"]?["odd"] == .null)
        #expect(!report(result).utf8.contains(0x1B))
    }
}

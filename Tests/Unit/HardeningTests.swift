import Bundles
import CheckedBytes
import Gate
import Plist
import Reports
import RuleEngine
import Support
import Testing

private let webView = "_OBJC_CLASS_$_UIWebView"
private let largeCode = 64 * 1024

private func library(_ path: String, _ change: (inout LinkedExecutable) -> Void) -> ZipMember {
    var code = LinkedExecutable(isPositionIndependent: false, fileType: LinkedExecutable.libraryType)
    change(&code)
    return ZipMember("Frameworks/\(path)", code.bytes)
}

private func audit(
    code: [UInt8] = LinkedExecutable().bytes, keys: PlistValue = [:], files: [ZipMember] = [],
    distribution: String = "unknown"
) -> Assessment {
    var members = App { app in
        app.extraKeys = keys
        app.files = files
    }.members()
    members[1] = ZipMember("\(App.root)/Shop", code)
    var inspection = inspect(zipped(members), family: "platform")
    inspection.assume(distribution: distribution)
    return inspection.assessed(family: "platform")
}

private func labels(_ code: LinkedExecutable) -> [String] { audit(code: code.bytes).findings.labels }

private func labels(_ files: ZipMember...) -> [String] { audit(files: files).findings.labels }

/// The rules of the platform family, and where each is silent.
struct HardeningTests {
    @Test func onlyADevicesExecutableNeedsPIE() {
        let fixed = LinkedExecutable(isPositionIndependent: false)
        #expect(labels(fixed) == ["no-pie"])
        #expect(labels(library("Kit.framework/Kit") { _ in }) == [])
        #expect(labels(LinkedExecutable(base: Executable(platform: 7), isPositionIndependent: false)) == [])
        #expect(labels(LinkedExecutable(isPositionIndependent: false, cpuType: LinkedExecutable.intelCPU)) == [])
        #expect(audit(code: Executable.fat(contents: [LinkedExecutable().bytes, fixed.bytes])).findings.count == 1)
    }

    @Test(arguments: [true, false])
    func onlyARealImportCounts(is64Bit: Bool) {
        let base = Executable(is64Bit: is64Bit)
        #expect(labels(LinkedExecutable(base: base, imports: ["_malloc", webView])) == ["uiwebview"])
        #expect(labels(LinkedExecutable(base: base, binds: [webView])) == ["uiwebview"])
        #expect(labels(LinkedExecutable(base: base, exports: [webView])) == [])
        #expect(labels(LinkedExecutable(base: base, imports: [webView + "Kit"], binds: ["_my" + webView])) == [])
        let withStrayName = Executable(strings: [webView], symbols: [webView], is64Bit: is64Bit)
        #expect(labels(LinkedExecutable(base: withStrayName, imports: ["_malloc"])) == [])
    }

    @Test func aNameMayBeAnImportIfTheSymbolTableHasNoRecords() {
        #expect(labels(LinkedExecutable(base: Executable(symbols: [webView]))) == ["uiwebview"])
    }

    @Test func anImportIsFoundPastTheFirstWindow() {
        let others = (0..<60_000).map { number in "_another_import_\(number)" }
        let code = LinkedExecutable(imports: others + [webView])
        #expect(labels(code) == ["uiwebview"])
    }

    @Test func aDamagedSymbolTableIsNoPass() {
        let code = LinkedExecutable(imports: [webView]).bytes.dropLast()
        #expect(!audit(code: Array(code)).inspection.errors.isEmpty)
    }

    @Test func canariesMatterOnlyToMuchUnsafeCode() {
        #expect(labels(LinkedExecutable(codeSize: largeCode)) == ["no-stack-canary"])
        #expect(labels(LinkedExecutable(codeSize: largeCode - 4)) == [])
        #expect(labels(LinkedExecutable(imports: ["___stack_chk_fail"], codeSize: largeCode)) == [])
        #expect(labels(LinkedExecutable(imports: ["_swift_retain"], codeSize: largeCode)) == [])
        #expect(labels(LinkedExecutable(exports: ["_kDartVmSnapshotInstructions"], codeSize: largeCode)) == [])
        #expect(labels(library("libswiftCore.dylib") { code in code.codeSize = largeCode }) == [])
        #expect(labels(library("libswiftlint.dylib") { code in code.codeSize = largeCode }) == ["no-stack-canary"])
    }

    @Test func codeThatNeverRunsIsLeftOut() {
        let symbols = LinkedExecutable(imports: [webView], fileType: LinkedExecutable.debugSymbolsType)
        #expect(labels(ZipMember("Shop.dSYM/Shop", symbols.bytes)) == [])
        let simulator = LinkedExecutable(imports: [webView], cpuType: LinkedExecutable.intelCPU)
        #expect(audit(code: Executable.fat(contents: [simulator.bytes, LinkedExecutable().bytes])).findings.isEmpty)
    }

    @Test(arguments: ["plugin", "plugin.dat", "logo.png"])
    func codeIsFoundUnderAnyName(name: String) {
        #expect(labels(ZipMember(name, LinkedExecutable(imports: [webView]).bytes)) == ["uiwebview"])
    }

    @Test func debugSymbolsMatterOnlyInABuildForUsers() {
        let code = LinkedExecutable(objectFiles: ["/Users/ann/main.o"]).bytes
        #expect(audit(code: code, distribution: "development").findings.isEmpty)
        #expect(audit(code: code, distribution: "ad-hoc").findings.flatMap(\.evidence).map(\.text) == ["1 N_OSO entry"])
    }

    @Test func aSilentRuleDoesNotAlwaysPassItsTest() {
        func status(of test: String, _ code: LinkedExecutable, _ distribution: String = "ad-hoc") -> String? {
            var gate = Gate(today: testDay)
            let checklist = gate.judge(audit(code: code.bytes, distribution: distribution)).checklist
            return checklist.first { row in row.test.id == "MASTG-TEST-\(test)" }?.status.rawValue
        }
        let withSymbols = LinkedExecutable(objectFiles: ["main.o"])
        #expect(status(of: "0219", LinkedExecutable()) == "pass")
        #expect(status(of: "0219", withSymbols) == "fail")
        #expect(status(of: "0219", withSymbols, "development") == "review")

        #expect(status(of: "0229", LinkedExecutable(imports: ["___stack_chk_fail"], codeSize: largeCode)) == "pass")
        #expect(status(of: "0229", LinkedExecutable(codeSize: largeCode)) == "fail")
        #expect(status(of: "0229", LinkedExecutable(imports: ["_swift_retain"], codeSize: largeCode)) == "review")

        let forSimulator = LinkedExecutable(base: Executable(platform: 7), isPositionIndependent: false)
        #expect(status(of: "0228", forSimulator) == "review")
    }

    @Test func fileSharingCountsInEachSpelling() {
        #expect(audit(keys: ["UIFileSharingEnabled~ipad": true]).findings.map(\.confidence) == [.high])
        #expect(audit(keys: ["UIFileSharingEnabled": "YES"]).findings.map(\.confidence) == [.medium])
        #expect(audit(keys: ["UIFileSharingEnabled": "NO"]).findings.isEmpty)
    }

    private func cordova(_ body: String) -> [String] {
        labels(ZipMember("config.xml", Array("<widget>\(body)</widget>".utf8)))
    }

    @Test(arguments: [
        "*", "http://*/*", "*://*", "https://*", "http:*", "HTTPS://*:8443/a", "*.*", "*.com", "&#42;", "", "https://",
        "*://*acme.com/*", "https://*.github.io/*",
    ])
    func aPatternAdmitsStrangers(pattern: String) {
        #expect(cordova("<allow-navigation href=\"\(pattern)\"/>") == ["webview-any-origin"])
    }

    @Test(arguments: ["*://*.example.com/*", "http://localhost:*/*", "data:*", "file://*", "*.local", "a.com/*"])
    func aPatternAdmitsNoStranger(pattern: String) {
        #expect(cordova("<allow-navigation href=\"\(pattern)\"/>") == [])
    }

    @Test func cordovasConfigIsReadAsXML() {
        #expect(cordova("<w:a/><allow-navigation id='>'\n href = '*'></allow-navigation>") == ["webview-any-origin"])
        #expect(cordova("<w:allow-navigation href='*'/>") == [])
        #expect(cordova("<!-- <allow-navigation href='*'/> --><![CDATA[<allow-navigation href='*'/>]]>") == [])
        #expect(cordova("<access origin='*'/><allow-intent href='http://*/*'/>") == [])
        let malformed = ZipMember(
            "config.xml", Array("<widget><a b='<!--'/><allow-navigation href='*'/></widget>".utf8))
        #expect(audit(files: [malformed]).inspection.errors.map(\.cause) == ["Cordova's config is not well-formed XML"])
    }

    @Test func capacitorsConfigIsRead() {
        func config(_ host: String) -> ZipMember {
            ZipMember("capacitor.config.json", Array(#"{"server": {"allowNavigation": ["a.com", "\#(host)"]}}"#.utf8))
        }
        #expect(labels(config("*")) == ["webview-any-origin"])
        #expect(labels(config("*.co.uk")) == ["webview-any-origin"])
        #expect(labels(config("www.example.*")) == ["webview-any-origin"])
        for narrow in ["*.example.com", "https://*", "*example.com"] { #expect(labels(config(narrow)) == []) }
    }

    @Test func noDamagedByteIsACrash() {
        let code = LinkedExecutable(imports: [webView], objectFiles: ["a.o"], binds: [webView]).bytes
        let config = Array("<?a?><w><!--b--><allow-navigation href='http://&#x2A;:1/'/></w>".utf8)
        for offset in code.indices where code[offset] != 0 {
            var damaged = code
            damaged[offset] = 0xFF
            _ = audit(code: damaged, files: [ZipMember("config.xml", Array(config.prefix(offset % config.count)))])
        }
    }

    @Test func filesShareAFindingAndAFurtherOneWidensIt() throws {
        func judged(_ names: [String], against baseline: Baseline? = nil) -> AuditResult {
            let files = names.map { name in library("\(name).framework/\(name)") { code in code.imports = [webView] } }
            var gate = Gate(baseline: baseline, today: testDay)
            return gate.judge(audit(files: files))
        }
        let baseline = try Baseline(inputs: [judged(["A", "B"]).json], name: "b.json", catalogue: catalogue)
        #expect(judged(["B"], against: baseline).statuses == ["uiwebview unchanged"])
        #expect(judged(["A", "C"], against: baseline).statuses == ["uiwebview wider"])
    }
}

import Audit
import Bundles
import Endpoints
import Files
import Hosts
import Plist
import Strings
import Support
import Testing
import TransportPolicy

private func framework(_ name: String, _ code: Executable) -> ZipMember {
    ZipMember("Frameworks/\(name).framework/\(name)", code.bytes)
}

struct AuditTests {
    @Test func everyProcessBundleIsFound() {
        let places = ["", "/AppClips/C.app", "/Extensions/E.appex", "/Watch/W.app", "/Watch/W.app/PlugIns/F.appex"]
        let noise = [
            "Frameworks/K.framework/Info.plist", "www/com.example.app/x.js", "../../__MACOSX/X.app/Info.plist",
            "../../Symbols/S.app/x", "._Info.plist",
        ]
        let inspection = inspect(
            zipped(
                places.reversed().flatMap { App().members(at: App.root + $0) }
                    + noise.map { ZipMember("\(App.root)/\($0)", [0]) }))
        #expect(inspection.errors.isEmpty)
        #expect(inspection.bundles.map(\.kind) == [.app, .appClip, .appExtension, .watchApp, .appExtension])
    }

    @Test func aMacAppHasItsOwnLayoutAndMilestones() {
        let info: PlistValue = [
            "CFBundleExecutable": "A", "LSMinimumSystemVersion": "10.11", Key.ats: optOut + [Key.media: false],
        ]
        let members = ["A.app", "A.app/Contents/XPCServices/X.xpc"].flatMap {
            [
                ZipMember("\($0)/Contents/Info.plist", info.xml),
                ZipMember("\($0)/Contents/MacOS/A", Executable(sdk: 14, platform: 1).bytes),
            ]
        }
        let inspection = inspect(zipped(members))
        #expect(inspection.bundles.map(\.kind) == [.app, .xpcService])
        #expect(inspection.findings.labels == ["ats-disabled-on-legacy-os", "ats-disabled-on-legacy-os"])
    }

    @Test func aPlatformPlistBringsItsOwnMinimumOS() {
        let old = App(optOut + [Key.media: false]) { $0.minimumOS = "9.0" }
        let labels = App { $0.files = [ZipMember("Info-iphoneos.plist", old.info.xml)] }.findings.labels
        #expect(labels == ["ats-disabled-on-legacy-os", "policy-override Info-iphoneos.plist"])
    }

    @Test func theOldestSliceGivesTheSDK() {
        let members = [
            App().members()[0],
            ZipMember("\(App.root)/Shop", Executable.fat([Executable(), Executable(sdk: 8, is64Bit: false)])),
        ]
        #expect(inspect(zipped(members)) { $0.searchesCode = false }.findings.labels == ["ats-disabled-by-old-sdk"])
    }

    @Test func whatCannotBeReadIsNamedAndTheRestIsAudited() {
        let cases: [(ZipMember, String)] = [
            (ZipMember("PlugIns/S.appex/S", [1]), "no Info.plist"),
            (ZipMember("PlugIns/S.appex/Info.plist", text: "<plist>"), "cut short"),
            (ZipMember("info.plist", App().info.xml), "more than once"),
            (ZipMember("Frameworks/K.framework/K", text: "not code"), "not a Mach-O"),
            (ZipMember("Frameworks/K.iOS.framework/K.iOS", [0, 0]), "not a Mach-O"),
            (ZipMember("Frameworks/libk.dylib", [0]), "not a Mach-O"),
            (ZipMember("Frameworks", [1]).with { $0.mode = 0o120777 }, "link"),
            (ZipMember("a.json", [1]).with { $0.compressed = [9] }, "unpack"),
            (ZipMember("a.json", [1]).with { $0.declaredSize = 3 << 30 }, "limit"),
            (ZipMember("a.png", [1]).with { $0.localName = Array("Payload/Shop.app/a.jsx".utf8) }, "another name"),
            (ZipMember("PlugIns/S.appex", [1]).with { $0.mode = 0o120777 }, "link"),
        ]
        for (file, cause) in cases {
            let inspection = App(optOut + exceptions(["a.com": http])) { $0.files = [file] }.inspection
            #expect(
                inspection.errors.count == 1 && inspection.errors[0].description.contains(cause),
                "\(cause): \(inspection.errors)")
            #expect(inspection.findings.labels.contains("ats-disabled"))
        }
    }

    @Test func anExtensionHasOnlyTheFrameworksThatItLinks() {
        let app = App {
            $0.files = [
                framework("A", Executable(strings: ["https://a.com"], libraries: ["@rpath/B.framework/B"])),
                framework("B", Executable(strings: ["https://b.org"])),
                framework("C", Executable(strings: ["https://c.net"], isEncrypted: true)),
            ]
        }
        let share = App { $0.code.libraries = ["@rpath/A.framework/A", "@rpath/libswiftCore.dylib"] }
        let bundles = inspect(zipped(app.members() + share.members(at: App.root + "/PlugIns/S.appex"))).bundles
        #expect(bundles.map { $0.evidence.endpoints.map(\.host.name) } == [["a.com", "b.org"], ["a.com", "b.org"]])
        #expect(bundles.map(\.coverage.extent) == [.partial, .complete])
    }

    @Test(arguments: ["PlugIns/__MACOSXHelper.appex", "PlugIns/x.dSYM/S.appex", "Symbols/S.appex"])
    func noNameHidesAnExtension(place: String) {
        #expect(
            inspect(zipped(App().members() + App(optOut).members(at: "\(App.root)/\(place)"))).findings.labels == [
                "ats-disabled"
            ])
    }

    @Test(arguments: ["www", "public", "Symbols", "com.example.app"])
    func foldersAboveThePayloadChangeNothing(folder: String) {
        let app = App([Key.webContent: true], strings: ["http://a.com/"])
        let moved = inspect(zipped(app.members(at: "\(folder)/\(App.root)")))
        #expect(moved.errors.isEmpty && moved.findings.labels == app.findings.labels)
    }

    @Test func aFrameworkWithoutCodeIsAGapAndAStaticOneIsNot() {
        let archive = Array("!<arch>\n".utf8)
        let fat = [0xCAFE_BABE, 1, 12, 0, 28, archive.count, 0].flatMap { big($0, 4) } + archive
        let files = [
            ZipMember("Frameworks/K.framework/Info.plist", [1]), ZipMember("Frameworks/K.framework/Headers/K.h", [1]),
            ZipMember("Frameworks/K.framework/K", archive),
            ZipMember("Frameworks/K.framework/K", fat),
        ]
        #expect(
            files.map { file in App { $0.files = [file] }.bundle.coverage.extent } == [
                .partial, .complete, .complete, .complete,
            ])
    }

    @Test func threadsChangeNothing() {
        let files = (0..<40).map {
            ZipMember(
                "\($0).json", text: "\"http://h\($0 % 7).a.com/\($0)\"" + String(repeating: " ", count: $0 * 9000))
        }
        let content = zipped(App { $0.files = files }.members())
        let runs = [1, 6].map { threads in
            inspect(content) { $0.threads = threads }.bundles[0].evidence.endpoints.map(\.url)
        }
        #expect(runs[0].count == 7 && runs[0] == runs[1])
    }

    @Test func theSamplesAreRealExecutablesThatAuditAsTheirSourcesSay() throws {
        let labels = try ["Clean", "OptIn", "Legacy"].map {
            inspect(try Machine.read("Samples/\($0).ipa")).findings.labels
        }
        #expect(labels[0].isEmpty)
        #expect(
            labels[1].contains("unprotected-subdomain api.example.com") && labels[1].contains("hosts-outside-opt-in"))
        #expect(
            labels[2].contains("cleartext-endpoint timetable.example.org")
                && labels[2].contains("networking-outside-ats Network.framework"))
    }

    @Test func aFolderIsSearchedByNameInByteOrder() throws {
        try Machine.withFolder { folder in
            for name in ["b.ipa", "B.IPA", "a/x.zip", "a.app/inner.ipa", "notes.txt", "._b.ipa"] {
                try Machine.write([1], to: "\(folder)/\(name)")
            }
            #expect(
                Input.expand(Path(folder)).map { String($0.name.dropFirst(folder.count + 1)) } == [
                    "B.IPA", "a.app", "a/x.zip", "b.ipa",
                ])
        }
    }
}

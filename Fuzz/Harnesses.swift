import Audit
import Bundles
import Captures
import CheckedBytes
import CodeSigning
import DWARF
import Endpoints
import Gate
import Hardening
import LZFSE
import MachOFormat
import Plist
import Redaction
import Reports
import RuleEngine
import Secrets
import Strings
import Support
import Symbols
import TransportPolicy
import Unpacker

/// libFuzzer's entry point. FUZZ_HARNESS names the harness; scripts/fuzz.sh runs each in turn.
@_cdecl("LLVMFuzzerTestOneInput")
func testOneInput(_ start: UnsafeRawPointer?, _ count: Int) -> Int32 {
    Harness.chosen?.run(on: Bytes(UnsafeRawBufferPointer(start: start, count: count)))
    return 0
}

private enum Harness: String {
    case zip, xml, binary, openstep, macho, calls, signing, urls, lzfse, config, secrets, symbols, cordova, dwarf

    static let chosen = Environment.value(of: "FUZZ_HARNESS").flatMap(Harness.init)

    /// The first byte of an input of `urls` picks its name, and so its syntax.
    private static let resourceNames = ["a.js", "a.html", "a.css", "a.json", "a.yaml", "a.plist", "data"]

    func run(on input: Bytes) {
        switch self {
        case .zip:
            audit(input)
        case .xml:
            audit(input.withStart("<"))
        case .binary:
            audit(input.withStart("bplist00"))
        case .openstep:
            audit(input.withStart("{"))
        case .macho:
            guard let machO = try? MachOFile(ByteReader(input)) else { return }
            machO.images.forEach(followAddresses)
            search(input, named: "App", machO: machO)
        case .calls:
            // An input that is a bare Mach-O goes through every reader of code.
            if MachOFile.isMachO(input) { audit(input) }
        case .signing:
            readSigning(input)
        case .urls:
            let name = Self.resourceNames[Int(input.byte(at: 0)) % Self.resourceNames.count]
            search(input.slice(from: 1), named: name, machO: nil)
        case .lzfse:
            _ = try? LZFSEStream(compressed: ByteReader(input)).readAll(limit: .mebibyte)
        case .config:
            _ = try? Config(content: input, path: "config.json", catalogue: Registry.catalogue)
            _ = try? Baseline(report: input, name: "baseline.json", catalogue: Registry.catalogue)
            readCapture(input)
        case .secrets:
            searchForSecrets(in: input)
        case .symbols:
            // The platform rules read the symbol table, the bind opcodes and the chained imports.
            if MachOFile.isMachO(input) { audit(input, with: platformAuditor) }
        case .dwarf:
            readDebugSymbols(input)
        case .cordova:
            readConfigOfCordova(input)
        }
    }
}

private let today = Day(unixTime: 0)
private let auditor = Auditor(settings: AuditSettings(today: today))
private let platformAuditor: Auditor = {
    var settings = AuditSettings(today: today)
    settings.families = ["platform"]
    return Auditor(settings: settings)
}()

/// Runs the whole way to a report, so that whatever a reader accepts is also tried on the rules and the layout.
private func audit(_ content: Bytes, with auditor: Auditor = auditor) {
    var gate = Gate(today: today)
    let assessments = auditor.audit(Input(name: "input", content: .opened(.memory(content))))
    let results = assessments.map { assessment in gate.judge(assessment) }
    guard results.contains(where: { result in !result.findings.isEmpty }) else { return }
    _ = ReportFormat.text.reporter(ReportSettings(catalogue: Registry.catalogue)).report(results)
}

/// An app with the identifier that the seeds of App Privacy Reports name.
private let shop: Inspection? = {
    let plist = Bytes(literal: "{CFBundleIdentifier = com.example.shop;}")
    return auditor.inspect(Input(name: "Info.plist", content: .opened(.memory(plist)))).first
}()

/// The content picks the reader: HAR, Burp XML or App Privacy Report.
private func readCapture(_ input: Bytes) {
    guard var inspection = shop, let capture = try? Capture(content: input, file: "capture") else { return }
    var settings = AuditSettings(today: today)
    settings.captures = [capture]
    EndpointAnalysis(settings: settings).conclude(&inspection, budgets: InputBudgets())
}

/// Each reader tells its own input by its first bytes.
private func readSigning(_ input: Bytes) {
    if let signature = try? CodeSignature(input) {
        for directory in signature.directories {
            _ = CodeSignature.Slot.allCases.map(directory.hash)
            _ = (0..<directory.pageCount).map(directory.hash)
        }
    }
    _ = try? SignedMessage(input).signer(of: input)
    _ = try? Entitlements.read(der: input)
    _ = try? ProvisioningProfile(input)
    let steps = Budget(Limit(100_000, "too many steps"))
    let path = Bytes(literal: "Frameworks/Kit.framework/de.lproj/Main.strings")
    _ = try? Seal(input, parsing: .unlimited)?.rule(for: path, steps: steps)
}

private func followAddresses(in image: MachOImage) {
    for section in image.sections {
        _ = image.fileOffset(of: section.addresses.start)
        _ = image.address(ofFileOffset: section.range.lowerBound)
    }
    for table in MachOImage.LinkEditTable.allCases { _ = try? image.range(of: table) }
}

/// Watches one name and one address.
private let watchList: WatchList = {
    let entries = ["example.com", "8.8.8.8"].map { key in PlistEntry(key, .dictionary([])) }
    let ats = PlistValue.dictionary([PlistEntry(Key.exceptionDomains, .dictionary(entries))])
    let document = PlistDocument(format: .xml, root: .dictionary([PlistEntry(Key.ats, ats)]))
    return WatchList(PolicyReader.policies(in: document, file: "", isSource: false).plain.watchedHosts)
}()

private func search(_ content: Bytes, named name: String, machO: MachOFile?) {
    var file = BundleFile(path: Bytes(name.utf8), bundlePathLength: 0, size: content.count, role: .resource)
    let reader = StringReader(watchList: watchList, names: NameFilter(symbols: ["a*"]), budgets: InputBudgets())
    try? reader.read(OpenFile(bytes: ByteReader(content), machO: machO), of: &file)
}

private func searchForSecrets(in content: Bytes) {
    var file = BundleFile(path: Bytes(literal: "data"), bundlePathLength: 0, size: content.count, role: .resource)
    let reader = SecretAnalysis(settings: AuditSettings(today: today)).fileReader(for: [], budgets: InputBudgets())
    try? reader?.read(OpenFile(bytes: ByteReader(content), machO: try? MachOFile(ByteReader(content))), of: &file)
    _ = content.text.masked
}

private func readDebugSymbols(_ content: Bytes) {
    let reader = ByteReader(content)
    guard let image = try? MachOFile(reader).images.first else { return }
    // The seeds have their code in these first pages.
    let addresses = Array(stride(from: UInt64(0), to: 0x5000, by: 0x40))
    _ = try? DebugImage(image, in: reader).symbols(at: addresses)
    _ = try? DebugImage(image, in: reader).lines(at: addresses)
}

private func readConfigOfCordova(_ content: Bytes) {
    var file = BundleFile(path: Bytes(literal: "config.xml"), bundlePathLength: 0, size: content.count, role: .resource)
    let reader = HardeningAnalysis(settings: AuditSettings(today: today)).fileReader(for: [], budgets: InputBudgets())
    try? reader?.read(OpenFile(bytes: ByteReader(content), machO: nil), of: &file)
}

extension Bytes {
    /// With its first bytes replaced, so that every input reaches the reader of one format.
    fileprivate func withStart(_ start: String) -> Bytes {
        Bytes(Array(start.utf8) + dropFirst(start.utf8.count))
    }
}

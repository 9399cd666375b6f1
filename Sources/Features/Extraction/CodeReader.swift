import Bundles
import CallSites
import CheckedBytes
import Components
import LoadedCode
import MachOFormat
import RuleEngine
import Strings
import Support
import Symbols
import Synchronization

/// Reads each file's strings and symbols, and then the machine code of each executable. It leaves a `FileCalls` on the
/// file, and hands the search for strings those that only the code shows.
struct CodeReader: FileReader {
    private struct Results {
        var calls: FileCalls
        var strings: [StringInCode] = []
        var unfollowedFunctions: [String] = []
        /// The steps that the inspectors were given beyond the file's limit.
        var extraSteps = 0
    }

    /// A step takes about 100 ns.
    private static let stepsForOneFile = 30_000_000
    static let limitForInput = Limit(
        45_000_000, "following its calls is over the limit of 45,000,000 steps; --config-only still audits its policy")
    /// The inspectors get this many even when the calls have used up the file's steps.
    private static let stepsForInspectors = 3_000_000
    /// Code is read in any order, so an image is held whole. A larger one is not followed.
    private static let maxImageSize = 512 * Int.mebibyte
    private static let maxFunctionsNamed = 20
    /// An image that the budget for memory had no room for is loaded beside it, and this keeps that to one at a time.
    private static let loading = Mutex(())

    let extractor: FeatureExtractor
    let strings: StringReader
    let budget: Budget

    var budgets: [Budget] { strings.budgets + [budget] }

    /// Whatever may be code is opened for its strings anyway, whatever its name.
    func needsContent(of file: inout BundleFile) -> Bool { strings.needsContent(of: &file) }

    func needsContent(of file: inout BundleFile, startingWith head: Bytes) -> Bool {
        strings.needsContent(of: &file, startingWith: head)
    }

    func read(_ content: OpenFile, of file: inout BundleFile) throws(InputError) {
        try strings.read(content, of: &file)
        guard let images = content.machO?.images, let symbols = file.facts[FileSymbols.self] else { return }
        let readable = images.filter { image in image.header.cpuType == .arm64 }
        var results = Results(calls: FileCalls(of: symbols, for: extractor.queries))
        if readable.isEmpty { results.calls.gap = .otherArchitecture }

        let work = Budget(Limit(Self.stepsForOneFile, "its calls were followed only in part"))
        for image in readable {
            guard image.encrypted == nil, image.slice.count <= Self.maxImageSize else {
                results.calls.gap = image.encrypted == nil ? .pastLimit : .encrypted
                continue
            }
            try load(image, from: content.bytes) { slice in
                do {
                    let code = CodeImage(try LoadedImage(image, slice: slice, work: work), symbols: symbols)
                    try follow(code, of: &file, into: &results)
                } catch {
                    results.calls.gap = .unreadableTables
                }
            }
        }
        budget.spend(Self.stepsForOneFile + results.extraSteps - work.remaining)
        if work.isExceeded {
            results.calls.gap = .pastLimit
        } else if results.calls.gap == nil, !results.unfollowedFunctions.isEmpty {
            results.calls.gap = .pastLimit
            results.calls.unfollowedFunctions = results.unfollowedFunctions
        }
        file.facts[FileCalls.self] = results.calls
        try strings.add(results.strings, to: &file)
    }

    private func load(_ image: MachOImage, from reader: ByteReader, _ body: (Bytes) -> Void) throws(InputError) {
        guard !reader.isInMemory else { return body(try reader.bytes(in: image.slice)) }
        try Self.loading.withLock { _ throws(InputError) in body(try reader.bytes(in: image.slice)) }
    }

    /// The strings go last, since they matter least if the limit on work is met.
    private func follow(_ code: CodeImage, of file: inout BundleFile, into results: inout Results) throws(InputError) {
        let calls = try CallSiteExtractor.calls(in: code, for: extractor.queries)
        results.calls.add(calls, for: extractor.queries, in: code.image)

        if code.image.work.isExceeded { results.calls.gap = .pastLimit }
        results.extraSteps += code.image.work.refill(to: Self.stepsForInspectors)
        for inspector in extractor.request.inspectors { try inspector.inspect(code, calls: calls, of: &file) }

        let hasCleartext = file.facts[FileEvidence.self]?.references.contains(where: \.isCleartext) ?? false
        if extractor.request.wantsStringsInCode {
            results.strings += try StringExtractor.strings(
                in: code, options: .init(hasUnencryptedURLs: hasCleartext, wantsHostNames: strings.watchesHostNames))
        }
        if extractor.request.wantsSDKs || hasCleartext || code.wasTraced, file.facts[LinkedSDKs.self] == nil {
            results.extraSteps += code.image.work.refill(to: Self.stepsForInspectors)
            file.facts[LinkedSDKs.self] = LinkedSDKs(in: code.image)
        }
        results.unfollowedFunctions += code.unfollowedFunctions.sorted().prefix(Self.maxFunctionsNamed).map { start in
            code.image.name(ofFunctionAt: start) ?? "0x" + String(start, radix: 16)
        }
    }
}

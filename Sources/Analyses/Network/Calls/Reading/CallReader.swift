import Bundles
import CheckedBytes
import Endpoints
import LoadedCode
import MachOFormat
import RuleEngine
import Strings
import Support
import Synchronization

/// Reads the calls of each executable, after the search for endpoints has read its strings. It leaves a `FileCalls`
/// on the file, and hands that search the strings that only the code shows.
struct CallReader: FileReader {
    /// A step takes about 50 ns.
    private static let stepsForOneFile = 30_000_000
    /// Code is read in any order, so an image is held whole. A larger one is not followed.
    private static let maxImageSize = 512 * Int.mebibyte
    /// An image that the budget for memory had no room for is loaded beside it, and this keeps that to one at a time.
    private static let loading = Mutex(())
    private static let stacksWithTLS: [Stack] = [.openSSL, .mbedTLS, .secureTransport, .curl, .grpc, .cronet]

    let endpoints: EndpointReader
    let budget: CallBudget

    var exceededLimit: InputError? { budget.isExceeded ? CallBudget.error : nil }

    /// Whatever may be code is opened for the search anyway, whatever its name.
    func needsContent(of file: inout BundleFile) -> Bool { endpoints.needsContent(of: &file) }

    func needsContent(of file: inout BundleFile, startingWith head: Bytes) -> Bool { MachOFile.isMachO(head) }

    func read(_ content: OpenFile, of file: inout BundleFile) throws(InputError) {
        guard let images = content.machO?.images, !images.isEmpty else { return }
        let readable = images.filter { image in image.header.cpuType == .arm64 }
        var result = FileCalls(gap: readable.isEmpty ? .otherArchitecture : nil)
        var strings: [StringInCode] = []

        let wants = wants(of: file)
        let work = WorkLimit(steps: Self.stepsForOneFile)
        for image in readable {
            switch try survey(image, in: content.bytes, file: file.name, wants: wants, work: work) {
            case .followed(let survey):
                result.add(survey)
                strings += survey.strings
            case .notFollowed(let reason):
                result.gap = reason
            }
        }
        if work.isExceeded { result.gap = .pastLimit }
        budget.spend(work.spent)

        file.facts[FileCalls.self] = result
        try endpoints.add(strings, to: &file)
    }

    private func wants(of file: BundleFile) -> CallSiteExtractor.ScanOptions {
        let evidence = file.facts[FileEvidence.self] ?? FileEvidence()
        return CallSiteExtractor.ScanOptions(
            sockets: evidence.shows(.stack(.sockets))
                && !Self.stacksWithTLS.map(APIIndicator.stack).contains(where: evidence.shows),
            placesOfURLs: evidence.references.contains(where: \.isCleartext),
            hostNames: endpoints.watchesHostNames)
    }

    private enum Outcome {
        case followed(CallSiteExtractor.Results)
        case notFollowed(Coverage.UnfollowedCode.Reason)
    }

    /// It throws only if the file cannot be unpacked. Damaged tables leave what the search found.
    private func survey(
        _ image: MachOImage, in reader: ByteReader, file: String, wants: CallSiteExtractor.ScanOptions, work: WorkLimit
    ) throws(InputError) -> Outcome {
        guard image.encrypted == nil else { return .notFollowed(.encrypted) }
        guard image.slice.count <= Self.maxImageSize else { return .notFollowed(.pastLimit) }

        func load() throws(InputError) -> Outcome {
            let slice = try reader.bytes(in: image.slice)
            do {
                let loaded = try LoadedImage(image, slice: slice, work: work)
                return .followed(try CallSiteExtractor(of: loaded, in: file, wants: wants).results)
            } catch {
                return .notFollowed(.unreadableTables)
            }
        }
        guard !reader.isInMemory else { return try load() }
        return try Self.loading.withLock { _ throws(InputError) in try load() }
    }
}

extension FileCalls {
    fileprivate mutating func add(_ results: CallSiteExtractor.Results) {
        calls += results.calls
        if results.hasSoundHandler { hasSoundHandler = true }
        if !results.isComplete { gap = .pastLimit }
    }
}

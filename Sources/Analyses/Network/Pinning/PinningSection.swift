import Bundles
import Endpoints
import RuleEngine
import Strings
import Support
import Symbols
import TransportPolicy

/// The report section on what a tester can expect when running the app through a proxy.
struct PinningSection {
    private static let title = "Pinning"
    private static let usualNameCount = 12
    /// A file with more certificates than this is treated as a root store, whose pins are not worth listing.
    private static let maxChainLength = 8

    let bundles: [AppBundle]
    let reportDetail: ReportDetail
    let today: Day

    var sections: [ReportSection] {
        let section = ReportSection(
            Self.title, .afterFindings, for: bundles, reportDetail: reportDetail, blocks: blocks)
        // A pull request comment does not need to say that there is no pinning.
        let saysOutlook = reportDetail.audience != .reviewer && bundles.contains(where: \.coverage.wasSearched)
        guard saysOutlook || !section.blocks.isEmpty else { return [] }
        let outlook: [ReportSection.Block] = saysOutlook ? [.paragraph(outlook)] : []
        return [ReportSection(Self.title, .afterFindings, blocks: outlook + section.blocks)]
    }

    /// Summarizes, for the whole app, whether a proxy is likely to work.
    private var outlook: String {
        let all = bundles.map(\.pinning)
        var sentences: [String] = []
        if all.contains(where: { pinning in !pinning.domains.isEmpty }) {
            sentences.append("The app will refuse a proxy's certificate for the pinned hosts.")
        } else if all.contains(where: { pinning in !pinning.isEmpty }) {
            sentences.append("No plist pins a host, but the code may do so. The app may refuse a proxy's certificate.")
        } else {
            sentences.append("No certificate pinning was found. A proxy should work if the device trusts its CA.")
        }
        if bundles.contains(where: { bundle in !bundle.coverage.isComplete }) {
            sentences.append("The code that could not be read may pin certificates.")
        }
        let stacks = Stack.withOwnTLS.filter { stack in
            bundles.contains { bundle in bundle.evidence.shows(.stack(stack)) }
        }
        if !stacks.isEmpty {
            let names = stacks.map(\.rawValue).listed()
            sentences.append("Traffic through \(names) may ignore the device's proxy settings and trusted CAs.")
        }
        return sentences.joined(separator: " ")
    }

    private func blocks(of bundle: AppBundle) -> [ReportSection.Block] {
        let pinning = bundle.pinning
        let lists: KeyValuePairs<String, [String]> = [
            "Pinned hosts": pinning.domains.map(Self.name),
            "Libraries": pinning.libraries,
            "Custom certificate checks in": pinning.filesWithTrustCode.map(\.lastPathComponent).uniqued(),
        ]
        let limit = reportDetail.limit(Self.usualNameCount)
        let facts = lists.filter { _, names in !names.isEmpty }.map { label, names in
            ReportSection.Block.fact(label, names.listed(limit: limit))
        }
        let shown = pinning.certificateFiles.prefix(limit)
        var lines = shown.flatMap { file in self.lines(of: file, in: bundle) }
        let omitted = pinning.certificateFiles.count - shown.count
        if omitted > 0 { lines.append("and \(omitted.counting("more file")); --verbose lists all") }
        return facts + [.listing(lines)]
    }

    /// "api.example.com + subdomains (TrustKit)".
    private static func name(of domain: DeclaredPins.Domain) -> String {
        var name = domain.name
        if domain.includesSubdomains { name += " + subdomains" }
        return "\(name) (\(domain.enforcer.rawValue))"
    }

    private func lines(of file: CertificateFile, in bundle: AppBundle) -> [String] {
        let name = bundle.innerPath(of: file.path)
        guard file.certificates.count <= Self.maxChainLength else {
            return ["\(name): a store of \(file.certificates.count) certificates, which the JSON report lists"]
        }
        let details = file.certificates.flatMap { certificate in
            let tense = certificate.expiry < today ? "expired" : "expires"
            return ["  \(certificate.subject)", "  pin \(certificate.pin), \(tense) \(certificate.expiry)"]
        }
        return ["Certificate \(name)"] + details
    }
}

import Bundles
import Hosts
import RuleEngine
import Strings
import Support
import Symbols
import TransportPolicy

/// The report sections that list the hosts that each bundle has URLs for.
struct EndpointSections {
    private static let title = "Endpoints"
    private static let listTitle = "URLs"
    private static let contactsTitle = "Hosts in the App Privacy Report"
    private static let rowsForAuditor = 40

    let bundles: [AppBundle]
    let reportDetail: ReportDetail
    let today: Day

    var sections: [ReportSection] {
        guard reportDetail.audience != .reviewer else { return [] }
        var sections = [
            section(Self.contactsTitle) { bundle in .table(contacts(of: bundle)) },
            section(Self.title) { bundle in .table(table(of: bundle)) },
        ]
        if reportDetail.wantsEverything {
            sections.append(section(Self.listTitle) { bundle in .listing(urls(of: bundle)) })
        }
        return sections.filter { section in !section.blocks.isEmpty }
    }

    private func section(_ title: String, block: (AppBundle) -> ReportSection.Block) -> ReportSection {
        ReportSection(title, .afterFindings, for: bundles, reportDetail: reportDetail) { bundle in [block(bundle)] }
    }

    private func table(of bundle: AppBundle) -> Table {
        let policy = bundle.policy
        let endpoints = endpoints(of: bundle)
        let pins = DeclaredPins(of: bundle, on: today)
        let hasPins = !pins.domains.isEmpty
        let headings = ["Host", "Scheme", "URLs", "ATS allows"] + (hasPins ? ["Pin"] : []) + ["Found in"]
        return Table(headings, of: endpoints, limit: reportDetail.limit(Self.rowsForAuditor)) { endpoint in
            let effectivePolicy = policy.decideOnAnyOS(endpoint.worst.host).effectivePolicy
            var cells = [
                Cell(literal: endpoint.worst.host.name),
                schemeCell(of: endpoint.worst, allowed: effectivePolicy, under: policy),
                Cell("\(endpoint.urls.count)"),
                effectivePolicyCell(of: endpoint.worst, allowed: effectivePolicy),
            ]
            if hasPins { cells.append(pinCell(of: endpoint.worst, among: pins)) }
            return cells + [Cell(literal: files(of: endpoint, in: bundle))]
        }
    }

    /// The file that contains the riskiest URL, and the number of other files with URLs for this host.
    private func files(of endpoint: Endpoint, in bundle: AppBundle) -> String {
        let name = shortName(of: endpoint.worst.file, in: bundle)
        let others = Set(endpoint.urls.map(\.file)).subtracting([endpoint.worst.file])
        return others.isEmpty ? name : "\(name) and \(others.count) more"
    }

    private func contacts(of bundle: AppBundle) -> Table {
        let policy = bundle.policy
        let pins = DeclaredPins(of: bundle, on: today)
        let contacted = bundle.evidence.hosts.filter(\.wasContacted)
        let limit = reportDetail.limit(Self.rowsForAuditor)
        return Table(["Host", "ATS allows", "Pin"], of: contacted, limit: limit) { named in
            [
                Cell(literal: named.host.name),
                policy.decideOnAnyOS(named.host).effectivePolicy.summaryCell,
                pinCell(of: named.best, among: pins),
            ]
        }
    }

    private func pinCell(of endpoint: HostReference, among pins: DeclaredPins) -> Cell {
        switch pins.enforcer(for: endpoint.host) {
        case nil: Cell("none")
        case .ats where endpoint.stackOutsideATS != nil: Cell("not checked")
        case .ats: Cell("pinned")
        case .trustKit: Cell("pinned (TrustKit)")
        }
    }

    /// One line for each URL, in the order of the table.
    private func urls(of bundle: AppBundle) -> [String] {
        var lines: [String] = []
        for endpoint in endpoints(of: bundle) {
            let listed = endpoint.urls.prefix(HostEvidence.maxListedURLs)
            lines += listed.map { reference in "\(reference.url)  (\(shortName(of: reference.file, in: bundle)))" }
            let omitted = endpoint.urls.count - listed.count
            if omitted > 0 { lines.append("and \(omitted) more of \(endpoint.worst.host)") }
        }
        return lines
    }

    private func endpoints(of bundle: AppBundle) -> [Endpoint] {
        let endpoints = bundle.evidence.hosts.compactMap { named in
            named.endpoint.map { worst in Endpoint(worst: worst, urls: named.urls) }
        }
        return endpoints.sorted(by: \.interest)
    }

    /// An unencrypted URL is highlighted only if the app can load it.
    private func schemeCell(
        of endpoint: HostReference, allowed effectivePolicy: EffectivePolicy, under policy: BundlePolicy
    ) -> Cell {
        let text =
            (endpoint.scheme?.rawValue ?? "")
            + (endpoint.urlContext == .value ? "" : " (\(endpoint.urlContext.rawValue))")
        guard endpoint.isCleartext, endpoint.urlContext > .prose, !endpoint.host.isLoopback else { return Cell(text) }
        let isOpen = effectivePolicy.cleartext || endpoint.urlContext == .captured || endpoint.stackOutsideATS != nil
        guard !isOpen, endpoint.loader == .webView else { return Cell(text, isWeak: isOpen) }
        return Cell(text, isWeak: policy.decideOnAnyOS(endpoint.host, via: .webView).effectivePolicy.cleartext)
    }

    /// Never highlighted: the policy table highlights a weak policy once, whereas this table would do so in every row.
    private func effectivePolicyCell(of endpoint: HostReference, allowed effectivePolicy: EffectivePolicy) -> Cell {
        if let stack = endpoint.stackOutsideATS { return Cell("anything (\(stack.rawValue))") }
        return Cell(effectivePolicy.summary)
    }

    /// The path relative to the bundle's root, or starting at the framework that contains the file. A framework's
    /// executable is shown as the framework's name.
    private func shortName(of file: String, in bundle: AppBundle) -> String {
        let parts = file.components(separatedBy: "/")
        let framework = file.lastPathComponent + ".framework"
        if parts.contains(framework) { return framework }
        guard let start = parts.firstIndex(where: { part in part.hasSuffix(".framework") }) else {
            return bundle.innerPath(of: file)
        }
        return parts[start...].joined(separator: "/")
    }
}

/// A host that has URLs.
private struct Endpoint {
    let worst: HostReference
    let urls: [HostReference]

    var interest: Interest { Interest(of: worst) }
}

/// The order of the table's rows.
private enum Interest: Comparable {
    case cleartext, encrypted, cleartextInProse, encryptedInProse

    init(of endpoint: HostReference) {
        if endpoint.urlContext == .prose {
            self = endpoint.isCleartext ? .cleartextInProse : .encryptedInProse
        } else {
            self = endpoint.isCleartext ? .cleartext : .encrypted
        }
    }
}

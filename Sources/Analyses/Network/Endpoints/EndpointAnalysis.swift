import Bundles
import Captures
import Extraction
import Hosts
import RuleEngine
import Strings
import Support
import Symbols
import TransportPolicy

/// The hosts that an app's code, resources and recorded traffic name, held against its policy.
package struct EndpointAnalysis: FeatureConsumer {
    package static let rules = checks.map(\.rule)
    /// A framework's URLs are extracted once, but are judged again for each bundle that loads the framework, and for
    /// each policy of that bundle.
    private static let limit = Limit(
        150_000,
        "it is over the limit of 150,000 URLs and host names to judge, counting each bundle and policy that has them, "
            + "and an unencrypted URL twice")

    private let traffic: [HostReference]
    private let trafficErrors: [InputError]
    private let trafficWarnings: [InputError]
    private let privacyReports: [Capture]
    private let hasCapture: Bool
    private let today: Day
    private let wantsStringsInCode: Bool

    /// Every JSON report has its fields.
    package static func isNeeded(by settings: AuditSettings) -> Bool { true }

    package init(settings: AuditSettings) {
        today = settings.today
        hasCapture = !settings.captures.isEmpty
        wantsStringsInCode = Self.reports(for: settings)
        let captures = settings.captures.map(CapturedTraffic.init)
        traffic = captures.flatMap(\.references)
        trafficErrors = captures.flatMap(\.errors)
        trafficWarnings = captures.flatMap(\.warnings)
        privacyReports = settings.captures.filter { capture in capture.privacyReport != nil }
    }

    package var request: FeatureRequest { FeatureRequest(wantsStringsInCode: wantsStringsInCode) }

    package func watchedHosts(of bundle: AppBundle) -> [DomainPattern] {
        bundle.policy.variants.flatMap(\.watchedHosts)
    }

    package func conclude(_ inspection: inout Inspection, budgets: InputBudgets) {
        let contacts = ReportedContacts(in: privacyReports, of: inspection)
        let warnings = trafficWarnings + contacts.warnings
        inspection.errors += trafficErrors
        inspection.warnings += warnings
        inspection.facts[TrafficWarnings.self] = TrafficWarnings(all: warnings)
        if inspection.isBarePlist {
            let hasEvidence = !traffic.isEmpty || !privacyReports.isEmpty
            if hasEvidence { inspection.errors.append(InputError("--traffic needs an app, not a bare plist")) }
            return
        }
        let budget = budgets[Self.limit]
        let mainIndex = inspection.mainIndex
        for index in inspection.bundles.indices {
            do {
                let recorded = (index == mainIndex ? traffic : []) + contacts.references[index]
                try gatherEvidence(of: &inspection.bundles[index], adding: recorded, budget: budget)
            } catch {
                inspection.bundles[index].coverage.hasUnreadFiles = true
                inspection.errors.append(error)
            }
        }
    }

    package func findings(in bundle: AppBundle, of inspection: Inspection) -> [Finding] {
        bundle.findings(of: checks) { policy in
            var context = EndpointContext(bundle: bundle, policy: policy)
            context.hasCapture = hasCapture
            return context
        }
    }

    package func hints(in bundle: AppBundle, of inspection: Inspection) -> [Hint] { bundle.hintsOfEndpoints }

    package func sections(of inspection: Inspection, for reportDetail: ReportDetail) -> [ReportSection] {
        EndpointSections(bundles: inspection.bundles, reportDetail: reportDetail, today: today).sections
            + inspection.trafficWarnings.sections(for: reportDetail)
    }

    package func hosts(of bundle: AppBundle) -> [String] {
        let used = bundle.evidence.hosts.filter { named in
            named.wasContacted || named.urls.contains { url in url.urlContext > .prose }
        }
        return used.filter { named in !named.host.isLoopback }.map(\.host.name)
    }

    package func fields(of inspection: Inspection) -> [JSON.Member] { inspection.trafficWarnings.fields }

    package func fields(of bundle: AppBundle) -> [JSON.Member] {
        let policy = bundle.policy
        let endpoints = bundle.evidence.hosts.compactMap { named in named.json(under: policy) }
        var fields = [
            JSON.Member(key: "code", value: bundle.coverage.json),
            JSON.Member(key: "endpoints", value: .array(endpoints)),
        ]
        if !traffic.isEmpty || !privacyReports.isEmpty {
            let recorded = bundle.evidence.hosts.flatMap(\.references).filter(\.wasRecorded)
            fields.append(JSON.Member(key: "captures", value: recorded.map(\.file).uniqued().json))
        }
        if !privacyReports.isEmpty {
            let contacted = bundle.evidence.hosts.filter(\.wasContacted).map(\.host.name)
            fields.append(JSON.Member(key: "contactedHosts", value: contacted.json))
        }
        return fields
    }

    package static func earlierState(of stored: StoredBundle) -> (any EarlierState)? {
        EarlierEndpoints(stored)
    }

    package static func trackedItems(of stored: StoredBundle) -> [TrackedItems] {
        guard stored.extent != .notSearched else { return [] }
        let captures = stored.captures
        // A mention is no endpoint, and what a capture holds depends on how the app was used.
        let hosts = (stored.json["endpoints"]?.elements ?? []).filter { endpoint in
            let urls = endpoint["urls"]?.elements ?? [endpoint]
            let isInApp = urls.contains { url in url["file"]?.string.map(captures.contains) == false }
            return endpoint["standing"]?.string != "prose" && isInApp
        }
        let items = hosts.map { endpoint in TrackedItems.Item(endpoint["host"]?.string ?? "", needsCode: true) }
        return [TrackedItems(.host, items, coversCode: stored.extent == .complete)]
    }

    /// Joins what the bundle's files show, in the order of their paths.
    private func gatherEvidence(
        of bundle: inout AppBundle, adding traffic: [HostReference], budget: Budget
    ) throws(InputError) {
        let telling = bundle.files.having(FileEvidence.self) + bundle.borrowedFiles.having(FileEvidence.self)
        let evidence = telling.compactMap { file in file.facts[FileEvidence.self] }
        // An unencrypted URL counts twice, since it may become a finding and a suggested domain exception. A bundle
        // that is far over the limit is refused before those are counted.
        let policyCount = bundle.policy.variants.count
        try budget.charge(policyCount * evidence.reduce(0) { sum, file in sum + file.references.count })
        try budget.charge(policyCount * evidence.lazy.flatMap(\.references).count(where: \.isCleartext))

        var references: [HostReference] = []
        var indicators = bundle.executables(includingLinked: true).flatMap(\.symbols.indicators)
        // Finding the libraries means reading every path, and few apps have a URL in web content.
        lazy var documents = LibraryDocuments(in: bundle)
        for file in telling.sorted(by: \.path) {
            guard let evidence = file.facts[FileEvidence.self] else { continue }
            let isDocument =
                evidence.references.contains { reference in reference.loader == .webView } && documents.contains(file)
            references += isDocument ? evidence.references.map(\.asMention) : evidence.references
            indicators += evidence.indicators
            if evidence.isPacked { bundle.coverage.addUnopenedArchive(file) }
        }
        // Another app may have a framework named App; only Flutter's engine makes it Dart.
        if !indicators.contains(where: { use in use.indicator == .stack(.flutter) }) {
            for index in references.indices where references[index].loader == .outsideATS(.flutter) {
                references[index].loader = .system
            }
        }
        bundle.facts[BundleEvidence.self] = BundleEvidence(references: references + traffic, indicators: indicators)
    }
}

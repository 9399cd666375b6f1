import Bundles
import Endpoints
import Hosts
import Plist
import Strings
import Support
import Symbols
import TransportPolicy

/// A candidate for a stricter ATS dictionary. Extensions draft its global keys and domain exceptions, and validate it.
struct Draft {
    let original: Policy
    let target: BuildTarget
    let evidence: BundleEvidence
    let coverage: Coverage
    /// Whether the app has a web view or a media player. ATS governs their loads, whichever stack supplies the URLs.
    private let handsURLsToSystem: Bool
    /// The plain HTTP requests that the app appears to make, for each OS version on which the original allows them.
    private(set) var workingRequests: [Request] = []

    var globals: [PlistEntry] = []
    /// The subkeys of each domain exception, by domain.
    var domains: [String: [PlistEntry]] = [:]
    /// The reason for keeping or adding each key, by key name or domain.
    var reasons: [String: String] = [:]
    var remarks: [Remark] = []

    /// With `keepsOptOut`, `NSAllowsArbitraryLoads` is kept even if the evidence shows that it could be removed.
    init(_ bundle: AppBundle, keepsOptOut: Bool) {
        original = bundle.policy.primary
        target = bundle.target
        evidence = bundle.evidence
        coverage = bundle.coverage
        handsURLsToSystem = evidence.shows(.webView) || evidence.shows(.media)
        for named in evidence.hosts where named.references.contains(where: mayNeedHTTP) {
            let requests = target.eras.map { os in Request(named.host, on: os) }
            workingRequests += requests.filter(originalAllowsCleartext)
        }

        let mustKeepOptOut = keepsOptOut || (!canNarrow && original.optOut != nil)
        let keptOptOut = mustKeepOptOut ? original.arbitraryLoads.ifTrue : nil
        draftGlobals(keeping: keptOptOut)
        draftEntries()
        if keptOptOut == nil { replaceOptOut() }
    }

    /// Whether there is enough evidence to remove settings that appear unused.
    var canNarrow: Bool { coverage.isComplete || evidence.hasTraffic }

    var dictionary: [PlistEntry] {
        guard !domains.isEmpty else { return globals }
        let keys = domains.keys.sorted { left, right in left.precedes(right) }
        let entries = keys.map { key in PlistEntry(key, .dictionary(domains[key, default: []])) }
        return globals + [PlistEntry(Key.exceptionDomains, .dictionary(entries))]
    }

    /// The draft as the policy model reads it.
    var policy: BundlePolicy {
        let document = PlistDocument(format: .xml, root: .dictionary([PlistEntry(Key.ats, .dictionary(dictionary))]))
        let isSource = original.exceptions.entries.contains(where: \.pattern.isVariable) || !coverage.wasSearched
        let read = PolicyReader.policies(in: document, file: "", isSource: isSource)
        return BundlePolicy(target: target, primary: read.plain)
    }

    func originalAllowsCleartext(_ request: Request) -> Bool {
        original.decide(request, target: target).effectivePolicy.cleartext
    }

    /// Whether ATS may have to allow HTTP for the reference. Uncertain uses count, so that a suggestion breaks nothing.
    func mayNeedHTTP(_ reference: HostReference) -> Bool {
        guard reference.isCleartext, reference.urlContext > .prose || reference.hasUnclearBounds else { return false }
        guard let stack = reference.stackOutsideATS else { return true }
        // .NET's default HTTP handler uses URLSession.
        return stack == .xamarin || reference.namesMedia || handsURLsToSystem
    }

    mutating func fallBackToOriginal() {
        globals = original.location.value.entries ?? []
        domains = [:]
        reasons = [:]
        remarks = [.unchanged]
    }
}

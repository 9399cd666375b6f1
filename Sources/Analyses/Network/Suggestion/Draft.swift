import Bundles
import Endpoints
import Hosts
import Plist
import Strings
import Support
import TransportPolicy

/// One attempt at a narrower dictionary. Its extensions draft the global keys and the entries, and check the result.
struct Draft {
    let original: Policy
    let target: BuildTarget
    let evidence: BundleEvidence
    let coverage: Coverage
    /// Whether the app has a web view or a player, which ATS governs whatever stack holds their URLs.
    private let handsURLsToSystem: Bool
    /// The plain-HTTP requests that the app was seen to make, on each OS where it may make them today.
    private(set) var workingRequests: [Request] = []

    var globals: [PlistEntry] = []
    /// The subkeys of each entry, by its key.
    var domains: [String: [PlistEntry]] = [:]
    /// Why each key is there, by its name or domain.
    var reasons: [String: String] = [:]
    var remarks: [Remark] = []

    /// With `keepsOptOut`, NSAllowsArbitraryLoads stays even if the evidence would let it go.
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

    /// Whether enough was seen to drop what was not seen in use.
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

    /// Whether ATS may have to allow HTTP for it. A doubtful use counts, since a suggestion must break nothing.
    func mayNeedHTTP(_ reference: HostReference) -> Bool {
        guard reference.isCleartext, reference.urlContext > .prose || reference.hasUnclearBounds else { return false }
        guard let stack = reference.stackOutsideATS else { return true }
        // The default handler of .NET is URLSession.
        return stack == .xamarin || reference.namesMedia || handsURLsToSystem
    }

    mutating func fallBackToOriginal() {
        globals = original.location.value.entries ?? []
        domains = [:]
        reasons = [:]
        remarks = [.unchanged]
    }
}

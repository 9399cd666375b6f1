import Bundles
import Hosts
import RuleEngine
import Strings
import Support
import TransportPolicy

/// All that a check of code and resources may look at.
struct EndpointContext: BundleUnderPolicy {
    let bundle: AppBundle
    let policy: Policy
    let evidence: BundleEvidence
    /// Whether the user gave `--traffic`.
    var hasCapture = false
    private let hostsByEntryKey: [String: [HostEvidence]]

    init(bundle: AppBundle, policy: Policy) {
        self.bundle = bundle
        self.policy = policy
        evidence = bundle.evidence
        hostsByEntryKey = evidence.hosts(underEntriesOf: policy)
    }

    /// Nothing may be called unused unless this holds.
    var sawAllCode: Bool { bundle.coverage.isComplete }

    /// The hosts that the app names under an entry.
    func uses(of entry: ExceptionEntry) -> [HostEvidence] { hostsByEntryKey[entry.key, default: []] }

    func namesSubdomain(of entry: ExceptionEntry) -> Bool {
        uses(of: entry).contains { named in named.host != entry.pattern.host }
    }

    /// What a claim of absence cannot rule out.
    var absenceCaveat: String {
        let always =
            "Test the app before you remove it, because a host name may be built at run time or come from a server"
        let archives = bundle.coverage.unopenedArchives.map(\.lastPathComponent)
        guard !archives.isEmpty else { return "\(always)." }
        return "\(always), or be in \(archives.listed(limit: 2, conjunction: "or")), which was not unpacked."
    }
}

extension HostReference {
    var location: Location { uses.first?.location ?? .file(file) }

    var evidenceItem: Evidence {
        isURL ? .url(url, host: host, at: location) : .hostName(host, at: location)
    }

    /// One for each call that loads it.
    var evidenceItems: [Evidence] {
        [evidenceItem] + uses.dropFirst().map { use in .url(url, host: host, at: use.location) }
    }

    var confidence: Confidence {
        switch urlContext {
        case .captured, .contacted: .high
        case .value: uses.isEmpty ? .medium : .high
        case .prose: .low
        }
    }

    /// How the app was seen to name the host.
    var verb: String {
        switch urlContext {
        case .captured: "requested"
        case .contacted: "contacted"
        case .value: uses.isEmpty ? "holds" : "uses"
        case .prose: "mentions"
        }
    }
}

import Bundles
import Hosts
import Strings
import Support
import Symbols
import TransportPolicy

/// All the ways in which an app names one host.
package struct HostEvidence: Sendable {
    package let host: Host
    /// Never empty. The best evidence is first, and of equally good evidence the worst URL.
    package let references: [HostReference]

    package var best: HostReference { references[0] }

    /// Each distinct URL, worst first: one that is unencrypted and more than prose, then by what is at stake.
    package let urls: [HostReference]

    /// The URL that stands for the host. A bare name is no endpoint.
    package var endpoint: HostReference? { urls.first }

    /// Whether an App Privacy Report shows it.
    package var wasContacted: Bool { references.contains { reference in reference.urlContext == .contacted } }

    init(host: Host, references: [HostReference]) {
        self.host = host
        // Most hosts are named once, and ranking a URL means reading its path.
        guard references.count > 1 else {
            self.references = references
            urls = references.filter(\.isURL)
            return
        }
        let byExposure = references.grouped(by: Exposure.init).sorted(by: \.key).flatMap(\.members)
        self.references = byExposure.sorted { left, right in left.outranks(right) }

        let all = self.references.filter(\.isURL)
        let unencrypted = all.filter(\.isCleartextValue)
        urls = (unencrypted + all).uniqued(by: \.url)
    }
}

/// What a bundle's code, resources and recorded traffic show.
package struct BundleEvidence: Sendable {
    /// In the order of their names.
    package let hosts: [HostEvidence]
    private let indicators: [IndicatorUse]

    init(references: [HostReference] = [], indicators: [IndicatorUse] = []) {
        self.indicators = indicators
        hosts = references.grouped(by: \.host).sorted(by: \.key).map { group in
            HostEvidence(host: group.key, references: group.members)
        }
    }

    package var hasTraffic: Bool { hosts.contains { named in named.best.urlContext == .captured } }

    /// Whether an App Privacy Report shows any host of the bundle.
    package var hasContacts: Bool { hosts.contains(where: \.wasContacted) }

    /// One URL for each host that has any.
    package var endpoints: [HostReference] { hosts.compactMap(\.endpoint) }

    package func uses(of indicator: APIIndicator) -> [IndicatorUse] {
        indicators.filter { use in use.indicator == indicator }
    }

    package func shows(_ indicator: APIIndicator) -> Bool { indicators.contains { use in use.indicator == indicator } }

    /// For the key of each entry, the hosts that the app names under it.
    package func hosts(underEntriesOf policy: Policy) -> [String: [HostEvidence]] {
        var hostsByKey: [String: [HostEvidence]] = [:]
        for named in hosts {
            for match in policy.exceptions.matches(for: named.host).matches {
                hostsByKey[match.entry.key, default: []].append(named)
            }
        }
        return hostsByKey
    }
}

extension HostReference {
    /// The stack that would load it, if ATS does not govern that.
    package var stackOutsideATS: Stack? {
        guard case .outsideATS(let stack) = loader else { return nil }
        return stack
    }

    fileprivate var isCleartextValue: Bool { isCleartext && urlContext > .prose }
}

extension AppBundle {
    /// Empty where nothing was searched.
    package var evidence: BundleEvidence { facts[BundleEvidence.self] ?? BundleEvidence() }
}

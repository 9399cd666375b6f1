import Bundles
import Hosts
import Redaction
import Support
import TransportPolicy

/// A remark on the suggested dictionary as a whole: what was removed, and what to test.
enum Remark {
    /// What happened to one of the original domain exceptions.
    enum Fate {
        case unused
        case onlyHTTPS
        case narrowed(to: [Host], hadSubdomains: Bool)
    }

    case removedOptOut
    case removedCancelledOptOut(BuildTarget)
    case removedKey(String, lacking: String)
    case removedIssues([String])
    case removedDeadEntry(String)
    case changedEntry(String, Fate)
    case onlyMentioned([Host])
    case schemeUnknown([Host])
    case hasWebView
    case httpsIsStricter
    case unchanged

    /// The key of the domain exception whose change this remark reports, if any.
    var changedEntry: String? {
        guard case .changedEntry(let key, _) = self else { return nil }
        return key
    }

    var text: String {
        switch self {
        case .removedOptOut:
            "Removed \(Key.arbitraryLoads): each host that the app reaches over HTTP needs only a domain exception."
        case .removedCancelledOptOut(let target):
            """
            Removed \(Key.arbitraryLoads): another key makes the system ignore it from \
            \(target.platform) \(target.milestones.fineGrainedKeys.short).
            """
        case .removedKey(let key, let thing):
            "Removed \(key): the scan found no \(thing) in the app."
        case .removedIssues(let keys):
            "Removed keys that have no effect: \(keys.map(URLMask.maskedIfURL).listed())."
        case .removedDeadEntry(let key):
            "Removed the entry \"\(URLMask.maskedIfURL(key).truncated(to: 120))\": it matches nothing."
        case .changedEntry(let key, .unused):
            "Removed the entry \(URLMask.maskedIfURL(key)): the app names no host that it covers."
        case .changedEntry(let key, .onlyHTTPS):
            "Removed the entry \(URLMask.maskedIfURL(key)): the app uses only HTTPS there."
        case .changedEntry(let key, .narrowed(let hosts, let hadSubdomains)):
            "Narrowed the entry \(key)\(hadSubdomains ? " with its subdomains" : "") to \(hosts.map(\.name).listed())."
        case .onlyMentioned(let hosts):
            "Not allowed, because they appear only in text or links: \(hosts.map(\.name).listed())."
        case .schemeUnknown(let hosts):
            """
            The App Privacy Report shows no scheme, so check that the app uses HTTPS for \
            \(hosts.map(\.name).listed()).
            """
        case .hasWebView:
            "The app has a web view. If it shows arbitrary http:// sites, it needs \(Key.webContent)."
        case .httpsIsStricter:
            "HTTPS hosts now need TLS 1.2 and forward secrecy, which `ipa-audit probe` can check."
        case .unchanged:
            "Left unchanged: no narrower dictionary could be shown to be safe."
        }
    }
}

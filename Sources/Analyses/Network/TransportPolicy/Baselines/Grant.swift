import RuleEngine

/// A part of a policy that weakens ATS and is reported by one finding.
enum Grant: Hashable {
    case oldSDK
    case arbitraryLoads
    /// `NSAllowsArbitraryLoads` when a key such as `NSAllowsLocalNetworking` overrides it, so that it applies only on
    /// the first OS release with ATS.
    case cancelledArbitraryLoads
    case webContent
    case media
    case entry(String, EffectivePolicy.Aspect)

    /// Empty for a finding such as `unused-exception`, which only comments on a setting that another finding reports.
    static func all(reportedBy key: FindingKey) -> [Grant] {
        func entry(_ aspects: [EffectivePolicy.Aspect]) -> [Grant] {
            aspects.map { aspect in .entry(key.subject ?? "", aspect) }
        }
        return switch key.rule {
        case "ats-disabled-by-old-sdk": [.oldSDK]
        case "ats-disabled": [.arbitraryLoads]
        case "ats-disabled-on-legacy-os": [.cancelledArbitraryLoads]
        case "web-content-unprotected": [.webContent]
        case "media-unprotected": [.media]
        case "cleartext-domain", "overbroad-exception": entry([.cleartext])
        case "tls-lowered": entry([.tls])
        case "forward-secrecy-disabled": entry([.forwardSecrecy])
        case "private-host-exception": entry(EffectivePolicy.Aspect.allCases)
        default: []
        }
    }
}

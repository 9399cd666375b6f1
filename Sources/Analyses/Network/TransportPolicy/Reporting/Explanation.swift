import Bundles
import Hosts
import Plist
import Support

/// The answer of `ipa-audit explain`: may this bundle load this URL, and why?
package struct Explanation {
    /// The answer for a range of OS versions on which the decision is the same.
    package struct Answer {
        /// "iOS 15 and later".
        package let span: String
        package let decision: Decision
        package let isAllowed: Bool
    }

    /// The first OS version of such a range, with its decision.
    private struct Turn {
        let os: OSVersion
        let decision: Decision
    }

    /// The first iOS version on which web views honour pins.
    private static let webViewPins = OSVersion(15, 5)

    package let bundle: AppBundle
    package let address: WebAddress
    package let api: LoadingAPI
    private let os: OSVersion?

    /// Without `os`, `answers` covers every OS version that the app supports, and `json` covers the newest.
    package init(bundle: AppBundle, address: WebAddress, api: LoadingAPI, os: OSVersion?) {
        self.bundle = bundle
        self.address = address
        self.api = api
        self.os = os
    }

    package var isCleartext: Bool { address.scheme == "http" || address.scheme == "ws" }

    package var answers: [Answer] {
        let target = bundle.target
        if let os { return [answer(decide(on: os), span: "\(target.platform) \(os.short)")] }
        let turns = turns
        return turns.indices.map { index in
            let end = turns.dropFirst(index + 1).first?.os
            return answer(turns[index].decision, span: target.span(from: turns[index].os, before: end))
        }
    }

    package var json: JSON {
        let decision = decide(on: os ?? .newest)
        let effectivePolicy = decision.effectivePolicy
        return JSON([
            "schemaVersion": 1,
            "bundle": bundle.label,
            "host": address.host.name,
            "cleartext": effectivePolicy.cleartext,
            "minimumTLS": (effectivePolicy.minimumTLS?.rawValue).orNull,
            "forwardSecrecy": effectivePolicy.forwardSecrecy,
            "niap": effectivePolicy.requiresNIAP,
            "entry": decision.entryKey.orNull,
            "pinned": decision.isPinned,
            "certain": decision.isCertain,
            "reason": ([decision.fullReason] + decision.uncertaintySentences).joined(separator: " "),
        ])
    }

    private func decide(on os: OSVersion) -> Decision {
        bundle.policy.decide(Request(address.host, via: api, on: os))
    }

    private func answer(_ decision: Decision, span: String) -> Answer {
        let isAllowed = isCleartext ? decision.effectivePolicy.cleartext : !decision.isBlockedByPins
        return Answer(span: span, decision: decision, isAllowed: isAllowed)
    }

    /// The supported versions at which the answer changes, oldest first.
    private var turns: [Turn] {
        let target = bundle.target
        let oldest = min(target.minimumOS ?? target.oldestOS, target.oldestOS)
        var milestones = target.eras + [target.milestones.pins, target.milestones.niap]
        if target.platform == .iOS { milestones.append(Self.webViewPins) }

        var turns = [Turn(os: oldest, decision: decide(on: oldest))]
        for os in milestones.sorted() where os > oldest {
            let decision = decide(on: os)
            if turns.last?.decision.isExplainedLike(decision) == false {
                turns.append(Turn(os: os, decision: decision))
            }
        }
        return turns
    }
}

extension Decision {
    /// `reason`, plus a sentence about a malformed pin list if that blocks the host.
    package var fullReason: String {
        isBlockedByPins ? "\(reason) A malformed pin list makes every TLS connection to it fail." : reason
    }

    fileprivate func isExplainedLike(_ other: Decision) -> Bool {
        cause == other.cause && effectivePolicy == other.effectivePolicy
            && isPinned == other.isPinned && isBlockedByPins == other.isBlockedByPins
            && (cause != .standard || location?.key == other.location?.key)
    }
}

import Bundles
import Hosts

extension BundlePolicy {
    /// The least safe decision among all the bundle's policy variants.
    package func decide(_ request: Request) -> Decision {
        var decision = primary.decide(request, target: target)
        for variant in variants.dropFirst() {
            decision = decision.merged(with: variant.decide(request, target: target), uncertainty: .severalPolicies)
        }
        return decision
    }

    /// The least safe decision on any OS version that has ATS and runs the app. The newest OS wins a tie.
    package func decideOnAnyOS(_ host: Host, via api: LoadingAPI = .urlSession) -> Decision {
        let onNewestOS = decide(Request(host, via: api))
        let earlierEras = target.eras.dropLast()

        var weakest = onNewestOS
        for os in earlierEras.reversed() {
            let decision = decide(Request(host, via: api, on: os))
            if decision.effectivePolicy.isWeaker(than: weakest.effectivePolicy) {
                weakest = decision
            }
        }
        // Take pinning from the newest OS, since older versions may not support `NSPinnedDomains`.
        weakest.isPinned = onNewestOS.isPinned
        return weakest
    }
}

import Bundles
import Hosts

extension BundlePolicy {
    /// The least safe answer of all the bundle's variants.
    package func decide(_ request: Request) -> Decision {
        var decision = primary.decide(request, target: target)
        for variant in variants.dropFirst() {
            decision = decision.merged(with: variant.decide(request, target: target), uncertainty: .severalPolicies)
        }
        return decision
    }

    /// The least safe answer on any OS that has ATS and runs the app. The newest OS names the cause in a tie.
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
        // An OS too old for pins says nothing of whether the app pins the host.
        weakest.isPinned = onNewestOS.isPinned
        return weakest
    }
}

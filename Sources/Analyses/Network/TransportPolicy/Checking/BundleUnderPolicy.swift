import Bundles
import Hosts

/// A bundle paired with one of its policies: the context of every network check. Checks call `decide` rather than read
/// the ATS dictionary themselves.
package protocol BundleUnderPolicy {
    var bundle: AppBundle { get }
    var policy: Policy { get }
}

extension BundleUnderPolicy {
    package var target: BuildTarget { bundle.target }
    package var entries: [ExceptionEntry] { policy.exceptions.entries }

    /// The domain exceptions that keep ATS on for their hosts while `NSAllowsArbitraryLoads` is in effect.
    package var optIns: [ExceptionEntry] { policy.optOut == nil ? [] : entries.filter(\.isOptIn) }

    /// The members of `optIns` whose subdomains match no domain exception.
    package var optInsWithOpenSubdomains: [ExceptionEntry] {
        optIns.filter { entry in
            guard let domain = entry.pattern.domain else { return false }
            return isOutsideEntries(Host(anySubdomainOf: domain))
        }
    }

    package func decide(_ host: Host, via api: LoadingAPI = .urlSession, on os: OSVersion = .newest) -> Decision {
        policy.decide(Request(host, via: api, on: os), target: target)
    }

    /// The least safe decision on any OS version that runs the app.
    package func decideOnAnyOS(_ host: Host, via api: LoadingAPI = .urlSession) -> Decision {
        BundlePolicy(target: target, primary: policy).decideOnAnyOS(host, via: api)
    }

    /// Whether no domain exception is certain to match the host, so that `NSAllowsArbitraryLoads` would apply to it.
    /// The linked SDK is not considered.
    package func isOutsideEntries(_ host: Host) -> Bool {
        !policy.exceptions.matches(for: host).isSettled
    }
}

import Bundles
import Hosts
import Support

extension BundlePolicy {
    /// One host of each kind that the global keys distinguish: a public name, a local name, a local address, a public
    /// IPv4 address and a public IPv6 address.
    private static let hostsOfEachKind = [
        Host.unlisted, Host("localhost"), Host("192.168.0.1"), Host("1.1.1.1"), Host("2606:4700::1"),
    ]

    /// Whether any host must meet NIAP's package for TLS.
    package var usesNIAP: Bool { variants.contains(where: \.usesNIAP) }

    /// Every way in which this policy allows more than `old`. Empty means that it is the same or stricter.
    ///
    /// A policy's decisions vary only at the hosts that its domain exceptions name. Evaluating both policies on those
    /// hosts, and on sample hosts that neither names, therefore compares them exactly.
    package func widenings(since old: BundlePolicy) -> [Widening] {
        var hosts = Self.hostsOfEachKind + BuiltInExceptions.sampleHosts
        for policy in variants + old.variants {
            hosts += policy.exceptions.entries.flatMap(\.sampleHosts)
        }
        return hosts.uniqued().flatMap { host in widenings(since: old, for: host) }
    }

    /// Every way in which this policy allows one host more than `old`, on any device, OS and API.
    package func widenings(since old: BundlePolicy, for host: Host) -> [Widening] {
        let oldestSharedOS = max(old.target.oldestOS, target.oldestOS)
        let sharedOldEras = old.target.eras.filter { os in os > oldestSharedOS }
        var eras = (target.eras + [oldestSharedOS] + sharedOldEras).uniqued()
        if old.usesNIAP { eras.append(max(target.milestones.niap, target.oldestOS)) }
        let overrides = (variants + old.variants).map(\.override).uniqued()

        var found: [Widening] = []
        for override in overrides {
            let before = Readings(of: old, for: override)
            let after = Readings(of: self, for: override)
            let apis = before.tellsAPIsApart || after.tellsAPIsApart ? LoadingAPI.allCases : [.urlSession]
            for os in eras {
                for api in apis {
                    found += after.widenings(since: before, for: Request(host, via: api, on: os))
                }
            }
        }
        return found.uniqued()
    }
}

/// The policies that may apply to one kind of device. There are two if a binary plist has duplicate keys.
private struct Readings {
    let policies: [Policy]
    let target: BuildTarget

    /// The policies for the devices that `override` targets: the bundle's own override if any, or else the primary one.
    init(of bundle: BundlePolicy, for override: String?) {
        let overriding = bundle.variants.filter { policy in policy.override == override }
        if overriding.isEmpty {
            policies = bundle.variants.filter { policy in policy.override == bundle.primary.override }
        } else {
            policies = overriding
        }
        target = bundle.target
    }

    /// Only the keys for web content and media make one API differ from another.
    var tellsAPIsApart: Bool {
        policies.contains { policy in policy.webContent != nil || policy.media != nil }
    }

    /// What any current policy allows for the request that none of the old policies did.
    func widenings(since old: Readings, for request: Request) -> [Widening] {
        // For an OS version that the old release did not support, compare with the oldest version that it did.
        let oldRequest = Request(request.host, via: request.api, on: max(request.os, old.target.oldestOS))
        let oldPolicies = old.policies.map { policy in policy.decide(oldRequest, target: old.target).effectivePolicy }

        var found: [Widening] = []
        for policy in policies {
            let decision = policy.decide(request, target: target)
            for aspect in EffectivePolicy.Aspect.allCases {
                let isNew = oldPolicies.allSatisfy { allowed in
                    decision.effectivePolicy.isWeaker(than: allowed, in: aspect)
                }
                if isNew {
                    found.append(Widening(host: request.host, cause: decision.cause, aspect: aspect))
                }
            }
        }
        return found
    }
}

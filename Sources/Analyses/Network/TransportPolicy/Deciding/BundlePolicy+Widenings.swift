import Bundles
import Hosts
import Support

extension BundlePolicy {
    /// One host of each kind that the global keys tell apart: a public and a local name, and a local, a public IPv4
    /// and a public IPv6 address.
    private static let hostsOfEachKind = [
        Host.unlisted, Host("localhost"), Host("192.168.0.1"), Host("1.1.1.1"), Host("2606:4700::1"),
    ]

    /// Every way in which this policy allows more than `old`. Empty means that it is the same or narrower.
    ///
    /// A policy's answer changes only at the hosts that its entries name, so asking both about those hosts, and
    /// about some that neither names, compares them exactly.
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
        let eras = (target.eras + [oldestSharedOS] + sharedOldEras).uniqued()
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

/// The policies that may govern one kind of device. There are two where a binary plist can be read both ways.
private struct Readings {
    let policies: [Policy]
    let target: BuildTarget

    /// What governs the devices that an override aims at: that override, or else the plain key.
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

    /// What some reading now allows a request, and no old reading did.
    func widenings(since old: Readings, for request: Request) -> [Widening] {
        // An OS that the old release did not run on is held to what it allowed on its oldest.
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

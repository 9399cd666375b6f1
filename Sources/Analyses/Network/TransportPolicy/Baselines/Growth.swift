import Hosts

/// What a policy allows beyond an older policy, queried one `Permission` at a time.
struct Growth {
    private var aspectsByCause: [Decision.Cause: Set<EffectivePolicy.Aspect>] = [:]
    private let wideningsForHost: (Host) -> [Widening]

    /// Collects what `policy` allows and `old` did not, keeping only the widenings for which `counts` is true.
    init(of policy: BundlePolicy, since old: BundlePolicy, where counts: @escaping (Widening) -> Bool = { _ in true }) {
        wideningsForHost = { host in policy.widenings(since: old, for: host).filter(counts) }
        for widening in policy.widenings(since: old) where counts(widening) {
            aspectsByCause[widening.cause, default: []].insert(widening.aspect)
        }
    }

    func includes(_ permission: Permission) -> Bool {
        switch permission {
        case .granted(let cause, let aspect):
            guard let widened = aspectsByCause[cause] else { return false }
            return aspect.map(widened.contains) ?? true
        case .cleartext(let hosts, _):
            return hosts.contains { host in wideningsForHost(host).map(\.aspect).contains(.cleartext) }
        case .nothing:
            return false
        }
    }
}

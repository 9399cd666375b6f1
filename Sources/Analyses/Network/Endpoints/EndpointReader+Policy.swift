import Bundles
import Strings
import TransportPolicy

extension WatchList {
    /// The public hosts that the policies have exceptions for.
    package init(policies: [Policy]) {
        self.init(policies.flatMap(\.exceptions.entries).filter(\.isPublic).map(\.pattern))
    }
}

extension EndpointReader {
    package init(for bundles: [AppBundle], shared: inout Facts) {
        self.init(watchList: WatchList(policies: bundles.flatMap(\.policy.variants)), shared: &shared)
    }
}

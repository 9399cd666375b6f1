import Bundles
import Hosts
import Support
import TransportPolicy

/// What the executables of one bundle do, in the order of their paths.
struct BundleCalls: Sendable {
    var trust: [TrustUse] = []
    var connections: [PlainConnection] = []
}

/// All that a check of calls may look at.
struct CallContext: BundleUnderPolicy {
    let bundle: AppBundle
    let policy: Policy
    let code: BundleCalls

    /// Where ATS lets code loosen the checks on certificates, as a list of phrases. Empty if it does so nowhere.
    func placesWithoutATS(includingWebViews: Bool) -> [String] {
        if decide(.unlisted).effectivePolicy.cleartext { return ["any host without a domain exception"] }
        var places = entries.filter { entry in entry.isPublic && entry.effectivePolicy.cleartext }.map(\.key)
        if includingWebViews, decide(.unlisted, via: .webView).effectivePolicy.cleartext {
            places.insert("web views", at: 0)
        }
        return places
    }
}

import Bundles

/// Every policy that may govern one bundle.
///
/// There is nearly always just one. A platform-specific plist, an ATS key with a platform or device suffix, or a
/// duplicate key in a binary plist adds a variant.
package struct BundlePolicy: Sendable {
    package let target: BuildTarget
    /// Never empty. The first is `primary`.
    package let variants: [Policy]

    package init(target: BuildTarget, primary: Policy, others: [Policy] = []) {
        self.target = target
        variants = [primary] + others
    }

    /// The policy from the unsuffixed `NSAppTransportSecurity` key of Info.plist, as CoreFoundation reads it.
    package var primary: Policy { variants[0] }
}

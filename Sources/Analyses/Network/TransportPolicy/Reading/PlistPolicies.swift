/// Every policy in one plist.
package struct PlistPolicies: Sendable {
    /// The unsuffixed `NSAppTransportSecurity` key, as CoreFoundation reads it. The default policy if it is absent.
    package let plain: Policy
    /// The policies of suffixed ATS keys, and the alternative interpretation of any policy that has duplicate keys.
    package let others: [Policy]
}

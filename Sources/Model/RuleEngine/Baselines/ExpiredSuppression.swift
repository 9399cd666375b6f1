/// A baseline finding that no longer suppresses anything: its waiver has ended, or its confidence was below the gate's
/// minimum.
package struct ExpiredSuppression: Sendable {
    package let key: FindingKey
    /// True if a waiver still covers the finding's subject, but not its subdomains.
    package let isOnlyOfSubdomains: Bool

    package init(of key: FindingKey, isOnlyOfSubdomains: Bool = false) {
        self.key = key
        self.isOnlyOfSubdomains = isOnlyOfSubdomains
    }
}

/// A finding of a baseline that excuses nothing: its waiver has ended, or it was too unsure for the gate to see it.
package struct ExpiredSuppression: Sendable {
    package let key: FindingKey
    /// A waiver still holds for it, unless it included subdomains.
    package let isOnlyOfSubdomains: Bool

    package init(of key: FindingKey, isOnlyOfSubdomains: Bool = false) {
        self.key = key
        self.isOnlyOfSubdomains = isOnlyOfSubdomains
    }
}

import Support

/// The limits on parsing and cryptography. Hashing is bounded by the limit on bytes to search.
extension Limit {
    /// It names both, since timing decides which of them a thread meets first.
    private static let tooManySignatures =
        "it is over a limit on signatures: 4,000 CMS messages, or 48 MiB of seals, profiles and entitlements"

    static let signedMessages = Limit(4000, tooManySignatures)
    static let signedBytes = Limit(48 * .mebibyte, tooManySignatures)
    /// A step is one instruction of a rule's pattern.
    static let sealSteps = Limit(100_000_000, "checking its seals is over the limit of 100,000,000 steps")
}

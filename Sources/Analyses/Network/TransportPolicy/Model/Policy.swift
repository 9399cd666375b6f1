import Plist

/// One ATS dictionary as values. A setting is nil where its key is absent or can only be ignored.
package struct Policy: Sendable {
    /// Nil for the plain key of Info.plist. Otherwise the platform plist or suffixed key that carries this policy.
    package let override: String?
    /// The ATS key, or just the file where there is none.
    package let location: KeyLocation

    /// `NSAllowsArbitraryLoads`, even if it is cancelled.
    package internal(set) var arbitraryLoads: Setting<Bool>?

    // The three "finer keys", each of which lifts ATS for one kind of request.
    package internal(set) var webContent: Setting<Bool>?
    package internal(set) var media: Setting<Bool>?
    package internal(set) var localNetworking: Setting<Bool>?

    /// The finer keys that cancel `arbitraryLoads` by their presence.
    package internal(set) var cancellers: [KeyLocation] = []
    /// Keys that may cancel it, and get no credit for that.
    package internal(set) var uncertainCancellers: [KeyLocation] = []

    package internal(set) var exceptions = ExceptionTable([])
    package internal(set) var pins = PinTable([])
    package internal(set) var issues: [ConfigIssue] = []

    /// The global key, if it turns ATS off on current systems.
    package var optOut: Setting<Bool>? {
        cancellers.isEmpty ? arbitraryLoads.ifTrue : nil
    }
}

import Plist

/// One parsed ATS dictionary. A setting is nil if its key is absent or certain to be ignored.
package struct Policy: Sendable {
    /// The platform-specific plist or suffixed key that this policy comes from. Nil for Info.plist's unsuffixed key.
    package let override: String?
    /// The ATS key, or just the file where there is none.
    package let location: KeyLocation

    /// `NSAllowsArbitraryLoads`, even if it is cancelled.
    package internal(set) var arbitraryLoads: Setting<Bool>?

    // This and the next two are the fine-grained keys. Each turns ATS off for one kind of request.
    package internal(set) var webContent: Setting<Bool>?
    package internal(set) var media: Setting<Bool>?
    package internal(set) var localNetworking: Setting<Bool>?

    /// `NSRequiresNIAPTLSPackageVersion`.
    package internal(set) var niap: NIAPVersion?

    /// The fine-grained keys that are present. Their presence makes ATS ignore `NSAllowsArbitraryLoads`.
    package internal(set) var cancellers: [KeyLocation] = []
    /// Keys that might make ATS ignore `NSAllowsArbitraryLoads`. To be safe, the model assumes that they do not.
    package internal(set) var uncertainCancellers: [KeyLocation] = []

    package internal(set) var exceptions = ExceptionTable([])
    package internal(set) var pins = PinTable([])
    package internal(set) var issues: [ConfigIssue] = []

    /// Whether any host must meet NIAP's package for TLS.
    var usesNIAP: Bool { (niap ?? .exempt) != .exempt || exceptions.requiresNIAP }

    /// `NSAllowsArbitraryLoads`, if it turns ATS off on current systems.
    package var optOut: Setting<Bool>? {
        cancellers.isEmpty ? arbitraryLoads.ifTrue : nil
    }
}

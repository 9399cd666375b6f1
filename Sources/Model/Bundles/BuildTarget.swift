/// One of Apple's operating systems, with its simulator.
package enum Platform: String, CaseIterable, Sendable, CustomStringConvertible {
    case iOS, macOS, watchOS, tvOS, visionOS

    package var description: String { rawValue }
}

/// What a bundle was built for.
package struct BuildTarget: Equatable, Sendable {
    package let platform: Platform
    package let minimumOS: OSVersion?
    /// Nil if the SDK is unknown, as for a source plist. A current SDK is then assumed.
    package let sdk: OSVersion?

    package init(platform: Platform, minimumOS: OSVersion?, sdk: OSVersion?) {
        self.platform = platform
        self.minimumOS = minimumOS
        self.sdk = sdk
    }
}

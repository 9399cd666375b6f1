import Bundles

extension Platform {
    /// The releases at which ATS changed.
    package struct Milestones: Sendable {
        /// The release that introduced ATS.
        package let ats: OSVersion
        /// The release that introduced the keys for web content, media and local networking.
        package let fineGrainedKeys: OSVersion
        /// The release that introduced `NSPinnedDomains`.
        package let pins: OSVersion
        /// The release from which ATS covers public IP addresses, and exceptions for IP addresses take effect.
        package let addresses: OSVersion
        /// From this release, apps linked with its SDK cannot use TLS 1.0 or 1.1, even where ATS does not apply.
        package let noOldTLS = OSVersion(26)
        /// The release that introduced the keys for NIAP's Functional Package for TLS.
        package let niap = OSVersion(26, 4)
    }

    /// The previous release: 16 for 17, and 10.11 for 10.12.
    func release(before version: OSVersion) -> OSVersion {
        if version == milestones.noOldTLS { return lastReleaseBeforeYearNumbers }
        if version == OSVersion(11), self == .macOS { return OSVersion(10, 15) }
        guard version.minor > 0 else { return OSVersion(version.major - 1) }
        return OSVersion(version.major, version.minor - 1)
    }

    /// Every platform jumped from its own version numbers to 26.
    private var lastReleaseBeforeYearNumbers: OSVersion {
        switch self {
        case .iOS, .tvOS: OSVersion(18)
        case .macOS: OSVersion(15)
        case .watchOS: OSVersion(11)
        case .visionOS: OSVersion(2)
        }
    }

    package var milestones: Milestones {
        switch self {
        case .iOS, .tvOS:
            Milestones(ats: OSVersion(9), fineGrainedKeys: OSVersion(10), pins: OSVersion(14), addresses: OSVersion(17))
        case .macOS:
            Milestones(
                ats: OSVersion(10, 11), fineGrainedKeys: OSVersion(10, 12), pins: OSVersion(11),
                addresses: OSVersion(14))
        case .watchOS:
            Milestones(ats: OSVersion(2), fineGrainedKeys: OSVersion(3), pins: OSVersion(7), addresses: OSVersion(10))
        case .visionOS:
            Milestones(ats: OSVersion(1), fineGrainedKeys: OSVersion(1), pins: OSVersion(1), addresses: OSVersion(1))
        }
    }
}

import Bundles

/// How a bundle's SDK and minimum OS version affect ATS.
extension BuildTarget {
    package var milestones: Platform.Milestones { platform.milestones }

    /// The linked SDK, or the newest SDK if it is unknown.
    var assumedSDK: OSVersion { sdk ?? .newest }

    package var sdkPredatesATS: Bool { assumedSDK < milestones.ats }

    /// An unknown SDK is not assumed to raise the system's minimum TLS version.
    private var sdkRefusesOldTLS: Bool {
        guard let sdk else { return false }
        return sdk >= milestones.noOldTLS
    }

    /// The system's minimum TLS version where ATS does not apply. Raising it requires both a new SDK and a new OS.
    func systemTLS(on os: OSVersion) -> TLSVersion {
        sdkRefusesOldTLS && os >= milestones.noOldTLS ? .tls12 : .tls10
    }

    /// The oldest OS version that has ATS and runs the app. If the app states no minimum, iOS 9 is excluded.
    package var oldestOS: OSVersion {
        max(minimumOS ?? milestones.fineGrainedKeys, milestones.ats)
    }

    /// The first version of each range of supported OS versions in which ATS behaves the same, oldest first.
    package var eras: [OSVersion] {
        var changes = [milestones.fineGrainedKeys, milestones.addresses]
        if sdkRefusesOldTLS { changes.append(milestones.noOldTLS) }
        return [oldestOS] + changes.filter { release in release > oldestOS }
    }
}

/// Describes ranges of OS versions in words.
extension BuildTarget {
    /// "iOS 15 and later", "iOS 10 to 16" or "iOS 9".
    package func span(from first: OSVersion, before end: OSVersion? = nil) -> String {
        guard let end else { return openSpan(from: first) }
        let last = platform.release(before: end)
        guard first < last else { return "\(platform) \(last.short)" }
        return "\(platform) \(first.short) to \(last.short)"
    }

    /// The supported releases from `milestone` on.
    package func span(since milestone: OSVersion) -> String {
        span(from: max(oldestOS, milestone))
    }

    /// All supported releases that have ATS.
    package var supportedSpan: String { span(from: oldestOS) }

    private func openSpan(from first: OSVersion) -> String {
        let startIsAssumed = minimumOS == nil && first == oldestOS
        return startIsAssumed ? "current \(platform) versions" : "\(platform) \(first.short) and later"
    }
}

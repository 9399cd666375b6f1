import Bundles
import Endpoints
import Hosts
import Plist
import Strings
import Support
import Symbols
import TransportPolicy

/// Drafts the top-level keys of the ATS dictionary.
extension Draft {
    mutating func draftGlobals(keeping optOut: Setting<Bool>?) {
        if let optOut {
            let reason =
                canNarrow ? "Kept: domain exceptions alone cannot express what the app needs." : Self.lackOfEvidence
            keep(optOut, because: reason)
            // These keys make newer systems ignore `NSAllowsArbitraryLoads`, so they must be kept along with it.
            globals += original.cancellers.map { key in PlistEntry(key.key, key.value) }
        } else {
            draftWithoutOptOut()
        }

        let settings = original.location.value.entries ?? []
        globals += [Key.niap, Key.pinnedDomains].compactMap { key in settings.entry(key, keeping: .last) }
        let droppedKeys = original.issues.filter(Self.isDropped).map(\.location.key)
        if !droppedKeys.isEmpty { remarks.append(.removedIssues(droppedKeys.uniqued())) }
    }

    /// Adds a domain exception for each HTTP host that was allowed only by `NSAllowsArbitraryLoads` or an old SDK.
    mutating func replaceOptOut() {
        let sdk = target.sdkPredatesATS ? nil : target.sdk
        let relinked = BuildTarget(platform: target.platform, minimumOS: target.minimumOS, sdk: sdk)
        let drafted = policy.primary
        func isBlocked(_ request: Request) -> Bool {
            !drafted.decide(request, target: relinked).effectivePolicy.cleartext
        }

        // A domain exception applies on every OS version, so add one only for hosts that were allowed on all versions.
        let alwaysAllowed = workingRequests.grouped(by: \.host).filter { requests in
            requests.members.count == target.eras.count
        }
        let needEntries = Set(
            alwaysAllowed.filter { requests in requests.members.contains(where: isBlocked) }.map(\.key))

        var httpOnly = EffectivePolicy.standard
        httpOnly.cleartext = true
        var mentioned: [Host] = []
        for named in evidence.hosts {
            let isInProse = named.references.contains { reference in
                reference.isCleartext && reference.urlContext == .prose
            }
            if needEntries.contains(named.host), let witness = named.references.first(where: mayNeedHTTP) {
                let reason = "\(witness.asReason) Once that uses HTTPS, remove this exception."
                grant(httpOnly, to: named.host, niap: nil, because: reason)
            } else if isInProse, isBlocked(Request(named.host)) {
                mentioned.append(named.host)
            }
        }

        guard original.optOut != nil else { return }
        if !mentioned.isEmpty { remarks.append(.onlyMentioned(mentioned)) }
        let unsure = evidence.hosts.filter(\.hasUnknownScheme).map(\.host).filter { host in isBlocked(Request(host)) }
        if !unsure.isEmpty { remarks.append(.schemeUnknown(unsure)) }
        if evidence.shows(.webView) { remarks.append(.hasWebView) }
        remarks.append(.httpsIsStricter)
    }

    static let lackOfEvidence = "Kept: the scan could not show that it is unused."

    private mutating func draftWithoutOptOut() {
        if original.arbitraryLoads.ifTrue != nil {
            remarks.append(original.optOut == nil ? .removedCancelledOptOut(target) : .removedOptOut)
        }
        if let key = original.webContent.ifTrue {
            draftFineGrainedKey(key, for: "web view", indicator: .webView) { reference in reference.loader == .webView }
        }
        if let key = original.media.ifTrue {
            draftFineGrainedKey(key, for: "media player", indicator: .media, isNeededBy: \.namesMedia)
        }
        if let key = original.localNetworking {
            let whileOpen = "Kept: the app finds local devices at run time, so the scan cannot show that it is unused."
            keep(key, because: key.value ? whileOpen : "Kept: it makes ATS apply to local hosts.")
        }
    }

    private mutating func draftFineGrainedKey(
        _ key: Setting<Bool>, for thing: String, indicator: APIIndicator, isNeededBy: (HostReference) -> Bool
    ) {
        let cleartextURLs = evidence.hosts.flatMap(\.references).filter(\.isCleartext)
        // A captured request does not show which API made it. If ATS blocks it for URLSession, it may need this key.
        let hasUnexplainedRequest = cleartextURLs.contains { reference in
            reference.urlContext == .captured && !originalAllowsCleartext(Request(reference.host))
        }
        if evidence.shows(indicator) || hasUnexplainedRequest || cleartextURLs.contains(where: isNeededBy) {
            keep(key, because: "Kept: the app seems to have a \(thing), and the scan cannot tell what it loads.")
        } else if coverage.isComplete {
            remarks.append(.removedKey(key.location.key, lacking: thing))
        } else {
            keep(key, because: Self.lackOfEvidence)
        }
    }

    private mutating func keep(_ setting: Setting<Bool>, because reason: String) {
        // Keep an uncertain value as written: converting it to a Boolean could allow what a device now blocks.
        let value = setting.isCertain ? .boolean(setting.value) : setting.location.value
        globals.append(PlistEntry(setting.location.key, value))
        reasons[setting.location.key] = reason
    }

    /// Whether the draft omits the key with this config issue. `NSPinnedDomains` is copied whole, including its issues.
    private static func isDropped(_ issue: ConfigIssue) -> Bool {
        guard issue.kind == .unknownKey || issue.kind == .misplacedKey else { return false }
        let path = issue.location.keyPath
        return path.first == Key.ats && !path.dropLast().contains(Key.pinnedDomains)
    }
}

extension HostEvidence {
    /// Whether the app contacted the host, but no URL shows which scheme it used.
    fileprivate var hasUnknownScheme: Bool { wasContacted && urls.isEmpty }
}

import Bundles
import Hosts
import RuleEngine
import Strings
import Support
import Symbols
import TransportPolicy

/// An unencrypted URL that nothing blocks.
struct OpenURL {
    let reference: HostReference
    /// Why the URL is not blocked, worded as the end of a sentence.
    let reason: Message
    let confidence: Confidence
    /// Whether a captured request got a response although ATS would have blocked it.
    private(set) var wentPastATS = false

    /// Nil if the URL is encrypted or blocked, or if only one of Apple's built-in exceptions allows it.
    init?(_ reference: HostReference, in context: EndpointContext) {
        guard reference.isCleartext else { return nil }
        self.reference = reference
        let target = context.target

        if let allowed = Self.reasonThatATSAllows(reference, in: context) {
            reason = allowed
            confidence = reference.confidence
        } else if let stack = reference.stackOutsideATS {
            reason = "it is in code for \(stack.rawValue), which ATS does not cover"
            // A .NET app uses URLSession unless it was built with the managed handler.
            confidence = stack == .xamarin ? .low : reference.confidence
        } else if context.decide(reference.host).effectivePolicy.cleartext {
            return nil
        } else if reference.urlContext == .captured, reference.wasAnswered {
            reason = "ATS would have blocked it, so it came from networking code outside ATS or from another process"
            confidence = .medium
            wentPastATS = true
        } else if let minimum = target.minimumOS, minimum < target.milestones.ats {
            reason = "the app still runs on \(target.platform) \(minimum.short), which has no ATS"
            confidence = .low
        } else {
            return nil
        }
    }

    private static func reasonThatATSAllows(_ reference: HostReference, in context: EndpointContext) -> Message? {
        for api in possibleAPIs(of: reference) {
            let decision = context.decideOnAnyOS(reference.host, via: api)
            guard decision.appAllowsCleartext else { continue }
            let closing = firstOSThatBlocks(reference.host, via: api, in: context)
            let span = closing.map { os in " before \(context.target.platform) \(os.short)" } ?? ""
            return "ATS lets \(api.title) load it\(span) (\(decision.sourcePhrase))"
        }
        return nil
    }

    private static func possibleAPIs(of reference: HostReference) -> [LoadingAPI] {
        // A captured request does not show which API made it.
        if reference.urlContext == .captured { return LoadingAPI.allCases }
        var apis: [LoadingAPI] = reference.loader == .webView ? [.webView, .urlSession] : [.urlSession]
        if reference.namesMedia { apis.append(.media) }
        return apis
    }

    /// Nil if the newest OS still allows plain HTTP to the host.
    private static func firstOSThatBlocks(_ host: Host, via api: LoadingAPI, in context: EndpointContext) -> OSVersion?
    {
        if context.decide(host, via: api).effectivePolicy.cleartext { return nil }
        return context.target.eras.dropFirst().first { os in
            !context.decide(host, via: api, on: os).effectivePolicy.cleartext
        }
    }
}

extension EndpointContext {
    func openURLs(among references: [HostReference]) -> [OpenURL] {
        references.compactMap { reference in OpenURL(reference, in: self) }
    }
}

extension Observation {
    /// An observation about one host's unblocked HTTP URLs, with their highest confidence. Nil if there are none.
    ///
    /// A captured URL may not appear in the app's files, so its fix is to find its source, then `fixForRequest`.
    init?(of openURLs: [OpenURL], fixForRequest: String, message: (OpenURL) -> Message) {
        guard let surest = openURLs.max(by: \.confidence) else { return nil }
        let reference = surest.reference
        self.init(
            subject: reference.host.name, location: reference.location, message: message(surest),
            confidence: surest.confidence)
        if reference.wasRecorded {
            fix = "Find where the request comes from: the app, an SDK, a page or a server's answer. \(fixForRequest)"
        }
        if let use = reference.uses.first { self.message.append("The code uses this URL (\(use.call)).") }
        addEvidence(([surest] + openURLs).flatMap(\.reference.evidenceItems))
    }
}

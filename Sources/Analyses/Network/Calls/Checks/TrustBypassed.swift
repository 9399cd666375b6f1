import Bundles
import Matching
import RuleEngine
import Support

func checkTrustBypassed(_ context: CallContext) -> [Observation] {
    guard !context.code.trust.isEmpty else { return [] }
    let openToSessions = context.placesWithoutATS(includingWebViews: false)
    let openToWebViews = context.placesWithoutATS(includingWebViews: true)

    let bypasses = context.code.trust.compactMap { use -> Bypass? in
        guard case .bypass(let message, let isConditional) = use.verdict else { return nil }
        let openPlaces = use.topics.contains(.webViewTrust) ? openToWebViews : openToSessions
        return Bypass(
            use: use, action: message, isConditional: isConditional, openPlaces: use.isUnderATS ? openPlaces : nil)
    }
    return bypasses.grouped(by: \.use.location.subject).map { group in
        let surest = group.members.max(by: \.confidence) ?? group.first
        var observation = Observation(
            subject: group.key, location: surest.use.location, message: surest.message, confidence: surest.confidence)
        observation.addEvidence(([surest] + group.members).map(\.use.evidence))
        // A sure call must not lend its confidence to a doubtful one.
        let asSure = group.members.filter { bypass in bypass.isConditional == surest.isConditional }
        observation.topics = Set(asSure.flatMap(\.use.topics))
        return observation
    }
}

/// One place that accepts bad certificates, held against the policy.
private struct Bypass {
    let use: TrustUse
    let action: Message
    let isConditional: Bool
    /// Where ATS does not stand in its way. Nil for a stack that ATS does not govern.
    let openPlaces: [String]?

    var confidence: Confidence {
        if isConditional { return .low }
        return openPlaces?.isEmpty == true ? .medium : .high
    }

    var message: Message {
        var message = action
        if isConditional {
            message.append(
                """
                It does so only under a condition, which may be an option or a pinning check. Read the function to see \
                whether that can happen in a release build.
                """)
        } else if let openPlaces {
            message.append(
                openPlaces.isEmpty
                    ? """
                    Apple says that ATS still rejects an invalid certificate here, but OWASP says that it does \
                    not. Test it on a device.
                    """
                    : "ATS does not prevent this for \(openPlaces.listed()).")
        } else {
            message.append("ATS does not apply to this connection.")
        }
        return message
    }
}

import Plist
import RuleEngine
import Strings
import Symbols
import TransportPolicy

func checkUnusedException(_ context: EndpointContext) -> [Observation] {
    guard context.sawAllCode else { return [] }
    var observations = unusedEntries(in: context)
    if let key = context.policy.webContent.ifTrue, !context.evidence.shows(.webView) {
        observations.append(unused(key, granting: .webContent, lacking: "web view", in: context))
    }
    if let key = context.policy.media.ifTrue, !context.evidence.shows(.media) {
        observations.append(unused(key, granting: .media, lacking: "media player", in: context))
    }
    return observations
}

private func unusedEntries(in context: EndpointContext) -> [Observation] {
    let caveat = context.absenceCaveat
    return context.entries.compactMap { entry in
        guard entry.weakensPublicHosts, context.uses(of: entry).isEmpty else { return nil }
        var observation = Observation(
            entry: entry,
            message: "The app names no host that the exception for \(entry.reach) covers. \(caveat)",
            fix: "Remove the domain exception for \(entry.key) from Info.plist.")
        observation.confidence = .low
        return observation
    }
}

private func unused(
    _ key: Setting<Bool>, granting cause: Decision.Cause, lacking thing: String, in context: EndpointContext
) -> Observation {
    let name = key.location.key
    let message: Message = "\(name: name) is true, but the scan found no \(thing) in the app."
    var observation = Observation(key: key, granting: cause, message: message)
    observation.subject = name
    observation.confidence = .low
    // This key's presence makes ATS ignore `NSAllowsArbitraryLoads`, so removing it alone would turn ATS off.
    let cancelsOptOut = context.policy.arbitraryLoads.ifTrue != nil
    observation.fix =
        cancelsOptOut
        ? "Remove both \(name) and \(Key.arbitraryLoads) from Info.plist." : "Remove \(name) from Info.plist."
    return observation
}

import Bundles
import Hosts
import RuleEngine
import Support
import TransportPolicy

func checkExceptionNotNeeded(_ context: ServerContext) -> [Observation] {
    context.serversByHost.compactMap { servers in
        let host = servers.key
        guard let match = context.policy.exceptions.matches(for: host).matches.first,
            !match.isBuiltIn, match.entry.isWeakening, servers.members.allSatisfy(\.meetsDefaultATS)
        else { return nil }
        let entry = match.entry
        // Without its exception, the host would have to meet NIAP's package.
        let failsNIAP = servers.members.contains { server in server.niapShortfall != nil }
        if failsNIAP, (context.policy.niap ?? .exempt) != .exempt { return nil }

        var message: Message = """
            \(name: host) meets the default requirements of ATS, but the domain exception for \(name: entry.key) \
            allows \(entry.effectivePolicy.weakenings.listed()).
            """
        if entry.includesSubdomains || entry.pattern.host != host {
            message.append("The exception also covers other hosts, so check whether they still need it.")
        }
        if entry.effectivePolicy.cleartext, servers.members.contains(where: { server in server.http == .timedOut }) {
            message.append("Plain HTTP timed out, so check that HTTPS serves all that the app loads over it.")
        }
        let fix =
            if context.hasCleartextURL(to: host) {
                "Change the app's http:// URLs for \(host) to https://. Then remove the exception for \(host)."
            } else {
                "Remove the exception for \(host)."
            }
        var observation = Observation(subject: host.name, location: .key(entry.location), message: message, fix: fix)
        observation.includesSubdomains = entry.includesSubdomains
        return observation
    }
}

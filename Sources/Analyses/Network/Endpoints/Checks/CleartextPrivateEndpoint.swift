import Hosts
import RuleEngine
import Strings
import Support

func checkCleartextPrivateEndpoint(_ context: EndpointContext) -> [Observation] {
    context.evidence.hosts.compactMap { named in
        let host = named.host
        guard host.isPrivate, !host.isLoopback, !host.isLinkLocal else { return nil }
        let fix = "Remove it from release builds, or give that server a certificate and use https://."
        return Observation(of: context.openURLs(among: named.references), fixForRequest: fix) { surest in
            """
            The app \(surest.reference.verb) an unencrypted URL to the private host \(name: host), and \(surest.reason).
            """
        }
    }
}

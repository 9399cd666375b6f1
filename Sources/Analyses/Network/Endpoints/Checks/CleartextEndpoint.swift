import Hosts
import RuleEngine
import Strings

func checkCleartextEndpoint(_ context: EndpointContext) -> [Observation] {
    context.evidence.hosts.compactMap { named in
        guard !named.host.isPrivate else { return nil }
        let fix = "Change it to https:// or wss://, and then remove any ATS exception for the host."
        return Observation(of: context.openURLs(among: named.references), fixForRequest: fix) { surest in
            "The app \(surest.reference.verb) an unencrypted URL to \(name: named.host), and \(surest.reason)."
        }
    }
}

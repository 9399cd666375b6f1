import Hosts
import RuleEngine
import Strings

func checkCleartextEndpoint(_ context: EndpointContext) -> [Observation] {
    context.evidence.hosts.compactMap { named in
        guard !named.host.isPrivate else { return nil }
        let fix = "Make it use https:// or wss://, and then remove any exception for it."
        return Observation(of: context.openURLs(among: named.references), fixForRequest: fix) { surest in
            "The app \(surest.reference.verb) an unencrypted URL to \(name: named.host), and \(surest.reason)."
        }
    }
}

import Hosts
import RuleEngine
import Strings

func checkCleartextScript(_ context: EndpointContext) -> [Observation] {
    context.evidence.hosts.compactMap { named in
        guard named.references.contains(where: \.isActiveContent), !named.host.isPrivate else { return nil }
        let openURLs = context.openURLs(among: named.references)
        let fix = "Change it to https://, or ship the content inside the app."
        var observation = Observation(of: openURLs.filter(\.reference.isActiveContent), fixForRequest: fix) { surest in
            "Web content loads a script or a page from \(name: named.host) without encryption, and \(surest.reason)."
        }
        // With the host's other URLs as evidence, this finding subsumes the less severe `cleartext-endpoint`.
        observation?.addEvidence(openURLs.map(\.reference.evidenceItem))
        observation?.subsumes = FindingKey(rule: "cleartext-endpoint", subject: named.host.name)
        return observation
    }
}

import Bundles
import Hosts
import RuleEngine
import Strings
import TransportPolicy

extension Topic {
    package static let blockedUrl = Topic("blocked-url")
    package static let requestPastAts = Topic("request-past-ats")
}

extension AppBundle {
    var hintsOfEndpoints: [Hint] {
        let context = EndpointContext(bundle: self, policy: policy.primary)
        return hintsOfBlockedURLs(in: context) + hintsOfRequestsPastATS(in: context)
    }

    /// They point to a stack outside ATS, even where no import gives one away.
    private func hintsOfRequestsPastATS(in context: EndpointContext) -> [Hint] {
        let hosts = evidence.hosts.filter { named in
            let requests = named.references.filter { reference in reference.urlContext == .captured }
            return context.openURLs(among: requests).contains(where: \.wentPastATS)
        }
        return hosts.map { named in
            Hint(.requestPastAts, "Recorded HTTP requests that ATS would have blocked", name: named.host.name)
        }
    }

    /// An unencrypted URL that is no finding may still be opened in Safari, or by a stack outside ATS.
    private func hintsOfBlockedURLs(in context: EndpointContext) -> [Hint] {
        evidence.hosts.compactMap { named in
            let isUnencrypted = named.urls.contains { url in url.isCleartext && url.urlContext > .prose }
            guard isUnencrypted, !named.host.isLoopback else { return nil }
            let decision = context.decide(named.host)
            guard !decision.appAllowsCleartext, context.openURLs(among: named.references).isEmpty else { return nil }
            let isBlocked = !decision.effectivePolicy.cleartext
            let lead = isBlocked ? "HTTP URLs that ATS blocks" : "HTTP URLs that ATS allows in every app"
            return Hint(.blockedUrl, lead, name: named.host.name)
        }
    }
}

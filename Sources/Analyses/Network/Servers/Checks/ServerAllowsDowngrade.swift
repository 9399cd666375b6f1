import Endpoints
import Hosts
import RuleEngine
import Strings
import Support
import Symbols
import TransportPolicy

func checkServerAllowsDowngrade(_ context: ServerContext) -> [Observation] {
    let api: LoadingAPI = context.bundle.evidence.shows(.webView) ? .webView : .urlSession
    return context.servers.compactMap { server in
        let decision = context.decideOnAnyOS(server.host, via: api)
        let weakOffers = server.offers(acceptedBy: decision.effectivePolicy).filter(\.isWeak)
        guard !weakOffers.isEmpty else { return nil }

        let oldVersions = Set(weakOffers.map(\.version)).filter { version in version < .tls12 }
        var ways = oldVersions.sorted().map { version in "TLS \(version.rawValue)" }
        if !weakOffers.allSatisfy(\.kind.isForwardSecret) { ways.append("suites without forward secrecy") }
        return Observation(
            subject: server.host.name,
            location: context.location(of: server.host),
            message: "\(name: server.name) accepts \(ways.listed()), and so would the app (\(decision.sourcePhrase)).",
            confidence: Confidence(isCertain: decision.isCertain),
            evidence: weakOffers.map { offer in
                .measurement("TLS \(offer.version.rawValue) \(offer.suite)", of: server.name)
            })
    }
}

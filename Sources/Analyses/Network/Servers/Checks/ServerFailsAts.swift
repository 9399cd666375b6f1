import Hosts
import RuleEngine
import Support
import TransportPolicy

private let certificateFix = """
    Give the server a certificate chain that Apple's trust policy accepts. No ATS exception for TLS can override that \
    policy.
    """

func checkServerFailsAts(_ context: ServerContext) -> [Observation] {
    context.serversByHost.compactMap { servers in
        let failing = servers.members.filter { server in !server.meetsDefaultATS }
        guard let first = failing.first else { return failureOfNIAP(servers.members, in: context) }
        var message = shortfall(of: first)
        for server in failing.dropFirst() { message.append(shortfall(of: server)) }
        let dependsOnRoots = failing.allSatisfy { server in server.unmetDemands.allSatisfy(\.dependsOnRoots) }
        let hasBadCertificate = failing.contains { server in !server.certificateFaults.isEmpty }
        return Observation(
            subject: first.host.name,
            location: context.location(of: first.host),
            message: message,
            confidence: Confidence(isCertain: !dependsOnRoots),
            fix: hasBadCertificate ? certificateFix : nil)
    }
}

private func shortfall(of server: ServerReading) -> Message {
    """
    \(name: server.name) cannot meet default ATS: \(server.unmetDemands.map(\.description).listed()). \
    Narrowest exception: \(server.narrowestException).
    """
}

private func failureOfNIAP(_ servers: [ServerReading], in context: ServerContext) -> Observation? {
    guard let server = servers.first(where: { server in server.niapShortfall != nil }),
        let shortfall = server.niapShortfall, context.decide(server.host).effectivePolicy.requiresNIAP
    else { return nil }
    return Observation(
        subject: server.host.name,
        location: context.location(of: server.host),
        message: """
            \(name: server.name) cannot meet NIAP's package for TLS, which the app requires from OS version 26.4: \
            \(shortfall).
            """,
        fix: "Turn on TLS 1.3 on the server. Until then, set `\(Key.entryNIAP)` to `none` for this host.")
}

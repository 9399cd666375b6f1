import Bundles
import Hosts
import RuleEngine
import TransportPolicy

func checkPinMismatch(_ context: ServerContext) -> [Observation] {
    context.servers.compactMap { server in
        let pins = context.policy.pins.applying(to: server.host)
        guard let pin = pins.first, !server.chain.isEmpty, !server.matches(pins) else { return nil }

        let span = context.target.span(since: context.target.milestones.pins)
        var message: Message = """
            The certificate chain of \(name: server.name) does not match its pins, so the app cannot connect on \(span).
            """
        // If this machine does not have the root certificate, the chain omits it, and it may be the pinned one.
        let pinsAuthority = !pins.flatMap(\.lists).allSatisfy(\.isLeaf)
        let mayLackRoot = server.trustFailure != nil && pinsAuthority
        if mayLackRoot {
            message.append(
                """
                The chain could not be verified on this machine, so a pinned root may be missing from it. Check on a \
                device.
                """)
        }
        return Observation(
            subject: server.host.name,
            location: .key(pin.location),
            message: message,
            confidence: Confidence(isCertain: !mayLackRoot),
            evidence: server.chain.map { certificate in .measurement(certificate.pin, of: certificate.subject) })
    }
}

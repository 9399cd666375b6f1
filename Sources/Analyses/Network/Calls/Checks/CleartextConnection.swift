import Bundles
import Hosts
import Matching
import RuleEngine
import Support

func checkCleartextConnection(_ context: CallContext) -> [Observation] {
    context.code.connections.grouped(by: \.subject).map { group in
        let surest = group.members.max(by: \.confidence) ?? group.first
        var observation = Observation(
            subject: group.key, location: surest.location, message: surest.message, confidence: surest.confidence)
        observation.addEvidence(([surest] + group.members).map(\.evidence))
        return observation
    }
}

extension PlainConnection {
    fileprivate var location: Location { evidence.location ?? .file(evidence.origin) }
    fileprivate var subject: String { host?.name ?? location.subject }

    fileprivate var confidence: Confidence {
        guard let host, !host.isPrivate, !isDoubtful else { return .low }
        // What goes over a socket may be encrypted by code that is not seen here.
        return isSocket ? .medium : .high
    }

    fileprivate var message: Message {
        let host: Message = host.map { host in "\(name: host)" } ?? "a host that the scan could not determine"
        let port = port.map { port in " on port \(port)" } ?? ""
        guard isSocket else {
            return "\(location.actor()) connects to \(host)\(port) without TLS, through Network.framework."
        }
        return """
            \(location.actor()) connects a socket to \(host)\(port), and the executable has no TLS library that could \
            encrypt the connection.
            """
    }
}

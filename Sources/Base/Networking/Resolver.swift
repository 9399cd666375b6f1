import CSystem
import Hosts
import Support

/// Turns names into addresses.
package enum Resolver {
    /// Stops the resolver from also trying names under the machine's search domains. This changes the process's
    /// environment, so call it before threads start.
    package static func confine() {
        confine_resolver()
    }

    /// Each of the host's addresses once, in the order in which the system would try them.
    package static func addresses(of host: Host) throws(NetworkError) -> [IPAddress] {
        if let address = host.address { return [address] }

        // These top-level domains are reserved, and must not be sent to a name server.
        switch host.lastLabel {
        case "localhost": return [.loopback]
        case "invalid", "onion": throw .unresolved(cause: nil)
        default: break
        }

        return try AddressInfo.withAnswers(for: host.name) { answers in
            answers.compactMap(AddressInfo.address).uniqued()
        }
    }
}

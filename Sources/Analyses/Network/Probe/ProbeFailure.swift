import Hosts
import Networking

/// Why one port of a host could not be probed.
enum ProbeFailure: Error, Equatable {
    case network(NetworkError)
    /// The name resolves to an address that the scope does not allow, so it was not contacted.
    case outOfBounds(IPAddress)
    case noAddress
    /// The server rejected every TLS version and cipher suite that was offered.
    case noHandshake

    /// Completes "cannot probe a.com: ...".
    var message: String {
        switch self {
        case .network(let error):
            error.description
        case .outOfBounds(let address):
            "it resolves to \(address), which is not public; pass --allow \(address) to probe it"
        case .noAddress:
            "the name has no address"
        case .noHandshake:
            "it completed no TLS handshake; it may speak only SSLv3, RC4 or 3DES, or no TLS at all"
        }
    }

    /// Runs a network operation, and wraps its `NetworkError` in a `ProbeFailure`.
    static func wrapping<Value>(_ step: () throws(NetworkError) -> Value) throws(ProbeFailure) -> Value {
        do {
            return try step()
        } catch {
            throw .network(error)
        }
    }
}

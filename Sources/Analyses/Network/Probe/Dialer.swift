import Hosts
import Networking

/// Opens the probe's connections, and only to addresses that `Scope` allows.
struct Dialer: Sendable {
    /// A server that has accepted a connection. All its connections come from one `Line`, so they use the same address.
    struct Line {
        fileprivate let endpoint: Endpoint
        fileprivate let timeout: Double
        /// The initial connection that showed the server to be reachable. Nil once it has been used.
        fileprivate var unused: Connection?

        /// Passes a fresh connection to `body` and then closes it, so that only one connection is open at a time.
        mutating func withConnection<Value>(
            _ body: (Connection) throws(NetworkError) -> Value
        ) throws(NetworkError) -> Value {
            let connection = try nextConnection()
            defer { connection.close() }
            return try body(connection)
        }

        private mutating func nextConnection() throws(NetworkError) -> Connection {
            if let connection = unused.take() { return connection }
            return try Connection(to: endpoint, timeout: timeout)
        }
    }

    /// The maximum number of resolved addresses to try for one host name.
    private static let addressLimit = 3

    let scope: Scope
    /// The timeout for each connection, in seconds.
    let timeout: Double

    /// Connects to the first of the host's addresses that responds. If none does, throws the first address's error.
    func dial(_ host: Host, port: Int) throws(ProbeFailure) -> Line {
        var firstFailure: ProbeFailure?
        for endpoint in try endpoints(of: host, port: port).prefix(Self.addressLimit) {
            do {
                let connection = try Connection(to: endpoint, timeout: timeout)
                return Line(endpoint: endpoint, timeout: timeout, unused: connection)
            } catch {
                firstFailure = firstFailure ?? .network(error)
            }
        }
        throw firstFailure ?? .noAddress
    }

    /// Rejects the host if any of its addresses is out of scope, unless the user named that host with `--connect-to`.
    private func endpoints(of host: Host, port: Int) throws(ProbeFailure) -> [Endpoint] {
        let route = scope.route(to: host, port: port)
        let addresses = try ProbeFailure.wrapping { () throws(NetworkError) in try Resolver.addresses(of: route.host) }
        if !route.isChosenByUser {
            for address in addresses where !scope.mayFollow(to: address) {
                throw .outOfBounds(address)
            }
        }
        return addresses.map { address in Endpoint(address: address, port: route.port) }
    }
}

import Hosts

/// The result of `probe` for one host and port.
package struct ProbeRecord: Sendable {
    package enum Outcome: Sendable {
        /// `httpPort` is the port on which plain HTTP would also have been tried.
        case outOfScope(httpPort: Int?)
        case skipped(String)
        case failed(String)
        case read(ServerReading)
    }

    package let host: Host
    package let port: Int
    package let outcome: Outcome

    package init(host: Host, port: Int, outcome: Outcome) {
        self.host = host
        self.port = port
        self.outcome = outcome
    }

    package var name: String { host.name(onPort: port) }

    package var reading: ServerReading? {
        guard case .read(let reading) = outcome else { return nil }
        return reading
    }
}

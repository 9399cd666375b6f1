import Hosts

/// The destination of a connection. It holds an address and never a name, since a name could resolve to a different
/// address after it was checked.
package struct Endpoint: Sendable {
    package let address: IPAddress
    package let port: Int

    package init(address: IPAddress, port: Int) {
        self.address = address
        self.port = port
    }
}

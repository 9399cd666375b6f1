/// Why talking to a server failed. In the description, "it" is the server.
package enum NetworkError: Error, Equatable, CustomStringConvertible {
    /// `cause` is the resolver's error message. It is nil for a reserved name, which is never sent to a resolver.
    case unresolved(cause: String?)
    /// Nothing listens on the port.
    case refused
    case cannotConnect(cause: String)
    case timedOut(seconds: Double)
    case tooManyBytes
    case notTLS
    case cannotOffer(TLSClient.Version)
    case unreadableCertificate
    case outOfMemory

    package var isTimeout: Bool {
        guard case .timedOut = self else { return false }
        return true
    }

    package var description: String {
        switch self {
        case .unresolved(nil): "the name does not resolve"
        case .unresolved(let cause?): "the name does not resolve: \(cause)"
        case .refused: "the connection was refused"
        case .cannotConnect(let cause): "cannot connect: \(cause)"
        case .timedOut(let seconds): "it timed out after \(Self.text(of: seconds)) s"
        case .tooManyBytes: "it sent more than the limit of \(Connection.kibibyteLimit) KiB in one handshake"
        case .notTLS: "it does not speak TLS"
        case .cannotOffer(let version): "OpenSSL cannot offer TLS \(version.rawValue)"
        case .unreadableCertificate: "its certificate cannot be read"
        case .outOfMemory: "OpenSSL ran out of memory"
        }
    }

    /// "5" or "0.5".
    private static func text(of number: Double) -> String {
        guard let whole = Int(exactly: number) else { return "\(number)" }
        return "\(whole)"
    }
}

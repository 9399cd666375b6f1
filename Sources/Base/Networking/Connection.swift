/// One TCP connection, with limits on its total time and on the bytes that it reads.
///
/// The process must ignore SIGPIPE, or writing to a peer that has disconnected would end the process.
package final class Connection {
    static let kibibyteLimit = 256
    private static let byteLimit = kibibyteLimit * 1024
    private static let bytesPerRead = 16 * 1024
    private static let maxWaitForClose = Duration.milliseconds(500)

    private let socket: Socket
    private let timeout: Double
    private var deadline: ContinuousClock.Instant
    private var bytesReceived = 0

    /// Connects. `timeout` is in seconds, and covers connecting and all that follows.
    package init(to endpoint: Endpoint, timeout: Double) throws(NetworkError) {
        self.timeout = timeout
        deadline = .now + .seconds(timeout)
        socket = try Socket.connecting(to: endpoint)
        try waitUntilReady(for: .writing)
        try socket.finishConnecting()
    }

    /// Writing to a peer that has disconnected does not throw. The next read shows the disconnection.
    package func write(_ bytes: [UInt8]) throws(NetworkError) {
        var unsent = bytes[...]
        while !unsent.isEmpty {
            try waitUntilReady(for: .writing)
            switch socket.send(unsent) {
            case .moved(let byteCount): unsent = unsent.dropFirst(byteCount)
            case .tryAgain: continue
            case .closed: return
            }
        }
    }

    /// The next bytes to arrive. Empty once the peer has closed or reset the connection.
    package func read() throws(NetworkError) -> [UInt8] {
        var buffer = [UInt8](repeating: 0, count: Self.bytesPerRead)
        while true {
            try waitUntilReady(for: .reading)
            switch socket.receive(into: &buffer) {
            case .moved(let byteCount):
                bytesReceived += byteCount
                guard bytesReceived <= Self.byteLimit else { throw .tooManyBytes }
                return Array(buffer.prefix(byteCount))
            case .tryAgain:
                continue
            case .closed:
                return []
            }
        }
    }

    /// Closes the connection and briefly waits for the peer to do the same, so that the peer does not see this
    /// connection and the next one open at the same time.
    package func close() {
        socket.finishSending()
        deadline = min(deadline, .now + Self.maxWaitForClose)
        while let unwanted = try? read(), !unwanted.isEmpty {
            continue
        }
        socket.close()
    }

    private func waitUntilReady(for direction: Socket.Direction) throws(NetworkError) {
        while true {
            let timeLeft = deadline - .now
            guard timeLeft > .zero else { throw .timedOut(seconds: timeout) }
            if socket.isReady(for: direction, within: timeLeft) { return }
        }
    }
}

import Hosts
import Libc

/// A TCP socket whose calls never block, except `isReady`. It closes when it is released, if not before.
final class Socket {
    /// What a socket can be ready for.
    enum Direction {
        case reading
        case writing
    }

    /// The result of sending or receiving.
    enum Transfer {
        case moved(byteCount: Int)
        case tryAgain
        /// The peer has closed or reset the connection.
        case closed
    }

    private let descriptor: Int32
    private var isOpen = true

    private init(descriptor: Int32) {
        self.descriptor = descriptor
    }

    deinit {
        close()
    }

    /// Nothing else may be called after this.
    func close() {
        guard isOpen else { return }
        isOpen = false
        _ = Libc.close(descriptor)
    }

    /// Tells the peer that nothing more will be sent.
    func finishSending() {
        shutdown(descriptor, Int32(SHUT_WR))
    }

    /// Starts to connect. Once the socket is ready for writing, `finishConnecting` tells how that went.
    static func connecting(to endpoint: Endpoint) throws(NetworkError) -> Socket {
        let address = endpoint.address.description
        return try AddressInfo.withAnswers(for: address, port: endpoint.port, flags: AI_NUMERICHOST) {
            answers throws(NetworkError) in
            try connecting(to: answers[0])
        }
    }

    private static func connecting(to peer: addrinfo) throws(NetworkError) -> Socket {
        let descriptor = socket(peer.ai_family, peer.ai_socktype, peer.ai_protocol)
        guard descriptor >= 0 else { throw failure(errno) }
        let socket = Socket(descriptor: descriptor)

        // Keep the socket alive until `errno` has been read, since closing the socket could change `errno`.
        defer { extendLifetime(socket) }
        guard fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0 else { throw failure(errno) }
        guard connect(descriptor, peer.ai_addr, peer.ai_addrlen) == 0 || errno == EINPROGRESS else {
            throw failure(errno)
        }
        return socket
    }

    func finishConnecting() throws(NetworkError) {
        var code: Int32 = 0
        var length = socklen_t(MemoryLayout.size(ofValue: code))
        guard getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &code, &length) == 0 else { throw Self.failure(errno) }
        guard code == 0 else { throw Self.failure(code) }
    }

    /// Waits for at most about `time`. A signal may end the wait early.
    func isReady(for direction: Direction, within time: Duration) -> Bool {
        let event = direction == .reading ? POLLIN : POLLOUT
        var request = pollfd(fd: descriptor, events: Int16(event), revents: 0)
        // Rounded up, so that the last moment is not spent spinning.
        let milliseconds = Int32(clamping: Int(time / .milliseconds(1)) + 1)
        return poll(&request, 1, milliseconds) > 0
    }

    /// The process must ignore SIGPIPE, since not every system has a flag that suppresses it for one call.
    func send(_ bytes: ArraySlice<UInt8>) -> Transfer {
        bytes.withUnsafeBytes { buffer in
            Self.transfer(result: write(descriptor, buffer.baseAddress, buffer.count))
        }
    }

    /// Fills the start of the buffer.
    func receive(into bytes: inout [UInt8]) -> Transfer {
        bytes.withUnsafeMutableBytes { buffer in
            Self.transfer(result: read(descriptor, buffer.baseAddress, buffer.count))
        }
    }

    private static func transfer(result: Int) -> Transfer {
        if result > 0 { return .moved(byteCount: result) }
        if result < 0, errno == EAGAIN || errno == EINTR { return .tryAgain }
        return .closed
    }

    private static func failure(_ code: Int32) -> NetworkError {
        code == ECONNREFUSED ? .refused : .cannotConnect(cause: String(cString: strerror(code)))
    }
}

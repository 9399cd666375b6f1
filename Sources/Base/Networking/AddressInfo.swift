import CheckedBytes
import Hosts
import Libc

/// Wraps `getaddrinfo` for TCP. Using it also avoids the `sockaddr` types, which differ between systems.
enum AddressInfo {
    /// Runs `body` on the answers, in the system's order. Their pointers are valid only until it returns.
    static func withAnswers<Value>(
        for name: String, port: Int = 0, flags: Int32 = 0, _ body: ([addrinfo]) throws(NetworkError) -> Value
    ) throws(NetworkError) -> Value {
        var hints = addrinfo()
        hints.ai_protocol = Int32(IPPROTO_TCP)
        hints.ai_flags = flags

        var list: UnsafeMutablePointer<addrinfo>?
        let status = getaddrinfo(name, String(port), &hints, &list)
        guard status == 0, let list else {
            throw .unresolved(cause: String(cString: gai_strerror(status)))
        }
        defer { freeaddrinfo(list) }

        let answers = sequence(first: list.pointee) { answer in answer.ai_next?.pointee }
        return try body(Array(answers))
    }

    /// The address in one answer.
    static func address(in answer: addrinfo) -> IPAddress? {
        var buffer = [UInt8](repeating: 0, count: Int(NI_MAXHOST))
        let capacity = socklen_t(buffer.count)
        guard getnameinfo(answer.ai_addr, answer.ai_addrlen, &buffer, capacity, nil, 0, NI_NUMERICHOST) == 0 else {
            return nil
        }
        // A link-local IPv6 address comes with its interface, as in fe80::1%en0.
        let text = buffer.prefix { byte in byte != 0 && byte != "%" }
        return IPAddress(String(decoding: text, as: UTF8.self))
    }
}

import Libc

/// The C library's conversions between an IP address as text and as bytes in network order.
enum AddressNotation {
    /// The length of an IPv6 address. An IPv4 address takes the first four bytes, and the rest are zero.
    static let byteCount = 16
    /// The longest form is an IPv6 address that ends in dotted IPv4, with every digit written.
    static let maxTextLength = 45

    /// Nil unless the text, up to its first NUL, is an address of that family.
    static func bytes(of text: String, isV6: Bool) -> [UInt8]? {
        var bytes = [UInt8](repeating: 0, count: byteCount)
        guard inet_pton(family(isV6: isV6), text, &bytes) == 1 else { return nil }
        return bytes
    }

    /// The canonical text of `byteCount` bytes.
    static func text(of bytes: [UInt8], isV6: Bool) -> String {
        precondition(bytes.count == byteCount)
        return withUnsafeTemporaryAllocation(of: CChar.self, capacity: maxTextLength + 1) { buffer in
            let text = inet_ntop(family(isV6: isV6), bytes, buffer.baseAddress, socklen_t(buffer.count))
            guard let text else { return "" }
            return String(cString: text)
        }
    }

    private static func family(isV6: Bool) -> Int32 {
        isV6 ? AF_INET6 : AF_INET
    }
}

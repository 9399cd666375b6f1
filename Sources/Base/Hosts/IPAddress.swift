import CheckedBytes
import Support

/// An IPv4 or IPv6 address.
package struct IPAddress: Hashable, Sendable, CustomStringConvertible {
    private static let v4Width = 32
    private static let v6Width = 128

    /// 127.0.0.1.
    package static let loopback = IPAddress(bits: 0x7F00_0001 << (v6Width - v4Width), isV6: false)

    /// Left-aligned, so that one prefix mask serves both families.
    let bits: UInt128
    package let isV6: Bool

    init(bits: UInt128, isV6: Bool) {
        self.bits = bits
        self.isV6 = isV6
    }

    /// Nil unless the whole text is an address, without brackets or a zone.
    package init?(_ text: String) {
        guard Self.mayBeAddress(text) else { return nil }
        isV6 = text.contains(ascii: ":")
        guard let bytes = AddressNotation.bytes(of: text, isV6: isV6) else { return nil }
        bits = bytes.reduce(0) { bits, byte in bits << UInt8.bitWidth | UInt128(byte) }
    }

    /// Cheaply rejects most host names, and any text that C would truncate at a NUL.
    private static func mayBeAddress(_ text: String) -> Bool {
        guard text.utf8.count <= AddressNotation.maxTextLength, let last = text.utf8.last else { return false }
        guard last.hexValue != nil || last == ":" else { return false }
        return !text.contains(ascii: "\0")
    }

    /// How many bits an address of its family has.
    package var width: Int { isV6 ? Self.v6Width : Self.v4Width }

    package var description: String {
        let bytesAfter = (0..<AddressNotation.byteCount).reversed()
        let bytes = bytesAfter.map { count in UInt8(truncatingIfNeeded: bits >> (count * UInt8.bitWidth)) }
        return AddressNotation.text(of: bytes, isV6: isV6)
    }

    /// A mask of the first `count` bits.
    static func mask(ofFirst count: Int) -> UInt128 {
        ~(UInt128.max >> count)
    }
}

// MARK: Kinds of address

extension IPAddress {
    /// Loopback, RFC 1918, link-local or unique-local: what ATS calls local.
    package var isLocal: Bool { unmapped.isWithin(AddressRange.local) }

    /// Local, or behind a carrier's NAT.
    var isPrivate: Bool { unmapped.isWithin(AddressRange.private) }

    /// An address that no app connects to, such as 0.0.0.0 or a multicast group.
    package var isNoDestination: Bool { isWithin(AddressRange.noDestination) }

    /// Whether the address is on the public internet. This check guards `probe`, so for IPv6 forms that embed an IPv4
    /// address it tests the embedded address.
    package var isGloballyRoutable: Bool {
        if let wrapper = AddressRange.ipv4Wrappers.first(where: { range in range.contains(self) }) {
            return ipv4Address(after: wrapper).isGloballyRoutable
        }
        if isV6, !isWithin(AddressRange.globalUnicastV6) {
            return false
        }
        return !isWithin(AddressRange.private) && !isWithin(AddressRange.reserved)
    }

    /// `::ffff:a.b.c.d` as `a.b.c.d`, and any other address as it is.
    package var unmapped: IPAddress {
        guard AddressRange.ipv4Mapped.contains(self) else { return self }
        return ipv4Address(after: .ipv4Mapped)
    }

    private func isWithin(_ ranges: [AddressRange]) -> Bool {
        ranges.contains { range in range.contains(self) }
    }

    /// The IPv4 address in the bits that follow the range's prefix.
    private func ipv4Address(after range: AddressRange) -> IPAddress {
        let rest = bits << range.prefix
        return IPAddress(bits: rest & Self.mask(ofFirst: Self.v4Width), isV6: false)
    }
}

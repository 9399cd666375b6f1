import CheckedBytes
import Support

/// A CIDR range, or one address as a range of full length.
package struct AddressRange: Hashable, Sendable {
    private static let ipv4PartCount = 4

    /// The lowest address of the range.
    package let first: IPAddress
    /// How many leading bits all its addresses share.
    package let prefix: Int

    /// The range with this prefix length that contains the address.
    package init(_ address: IPAddress, prefix: Int) {
        first = IPAddress(bits: address.bits & IPAddress.mask(ofFirst: prefix), isV6: address.isV6)
        self.prefix = prefix
    }

    /// Reads `ADDRESS` or `ADDRESS/PREFIX`.
    package init?(_ text: String) {
        let parts = text.components(separatedBy: "/")
        switch parts.count {
        case 1:
            guard let address = IPAddress(text) else { return nil }
            self.init(address, prefix: address.width)
        case 2:
            self.init(base: parts[0], prefixDigits: parts[1])
        default:
            return nil
        }
    }

    private init?(base: String, prefixDigits: String) {
        guard let address = IPAddress(Self.padded(base)) else { return nil }
        // `Int.init` alone would accept a leading `+` or `-`.
        guard prefixDigits.utf8.allSatisfy(\.isDigit), let prefix = Int(prefixDigits) else { return nil }
        guard prefix <= address.width else { return nil }
        self.init(address, prefix: prefix)
    }

    /// Fills up a short IPv4 base with zeros, as ATS does: `10/8` is 10.0.0.0/8.
    private static func padded(_ base: String) -> String {
        guard !base.contains(ascii: ":") else { return base }
        let missingParts = ipv4PartCount - base.components(separatedBy: ".").count
        return base + String(repeating: ".0", count: max(0, missingParts))
    }

    package var isSingleAddress: Bool { prefix == first.width }

    package func contains(_ address: IPAddress) -> Bool {
        address.isV6 == first.isV6 && AddressRange(address, prefix: prefix) == self
    }

    /// Whether the whole range lies within one private range.
    package var isPrivate: Bool {
        Self.private.contains { range in range.prefix <= prefix && range.contains(first) }
    }

    /// The range's first and last addresses and their outer neighbours: every point where a policy's decision can
    /// change. At either end of the address space, the neighbour wraps around.
    package var edges: [IPAddress] {
        let addressBits = IPAddress.mask(ofFirst: first.width)
        let freeBits = addressBits & ~IPAddress.mask(ofFirst: prefix)
        // Addresses are left-aligned, so neighbours in IPv4 are far more than 1 apart.
        let step: UInt128 = 1 << (UInt128.bitWidth - first.width)

        let lowest = first.bits
        let highest = lowest | freeBits
        let edges = [lowest, highest, lowest &- step, highest &+ step]
        return edges.map { bits in IPAddress(bits: bits, isV6: first.isV6) }
    }
}

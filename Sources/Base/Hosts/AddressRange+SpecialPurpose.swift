/// The special-purpose address ranges.
extension AddressRange {
    static let loopback = ranges("127.0.0.0/8", "::1/128")
    private static let rfc1918 = ranges("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")
    static let linkLocal = ranges("169.254.0.0/16", "fe80::/10")
    private static let uniqueLocal = ranges("fc00::/7")
    private static let carrierNAT = ranges("100.64.0.0/10")
    private static let unspecified = ranges("0.0.0.0/8", "::/128")
    private static let multicast = ranges("224.0.0.0/4", "ff00::/8")
    private static let futureUseAndBroadcast = ranges("240.0.0.0/4")
    private static let protocolAssignments = ranges("192.0.0.0/24", "2001::/23")
    private static let documentation = ranges("192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32")
    private static let benchmarking = ranges("198.18.0.0/15")

    /// What ATS calls local.
    static let local = loopback + rfc1918 + linkLocal + uniqueLocal
    /// In use, but off the public internet.
    static let `private` = local + carrierNAT
    /// Addresses that cannot be the destination of a connection.
    static let noDestination = unspecified + multicast + futureUseAndBroadcast
    /// Neither private nor given to any public host.
    static let reserved = noDestination + protocolAssignments + documentation + benchmarking
    /// The only part of IPv6 from which public addresses are given out.
    static let globalUnicastV6 = ranges("2000::/3")

    /// `::ffff:0:0/96`, by which an IPv6 socket names an IPv4 peer.
    static let ipv4Mapped = AddressRange(IPAddress(bits: 0xFFFF_0000_0000, isV6: true), prefix: 96)
    private static let nat64 = ranges("64:ff9b::/96")
    private static let sixToFour = ranges("2002::/16")

    /// The IPv6 ranges in which an IPv4 address follows the prefix.
    static let ipv4Wrappers = [ipv4Mapped] + nat64 + sixToFour

    private static func ranges(_ texts: String...) -> [AddressRange] {
        texts.compactMap(AddressRange.init)
    }
}

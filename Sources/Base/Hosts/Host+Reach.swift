extension Host {
    /// Whether a request to this host never leaves the device.
    package var isLoopback: Bool {
        guard let address else { return lastLabel == "localhost" }
        return AddressRange.loopback.contains { range in range.contains(address.unmapped) }
    }

    /// Whether the host is a link-local address, as used by self-assigned addresses and cloud metadata services.
    package var isLinkLocal: Bool {
        guard let address else { return false }
        return AddressRange.linkLocal.contains { range in range.contains(address.unmapped) }
    }
}

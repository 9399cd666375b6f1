extension MachOImage {
    /// A run of memory that the loader maps as a whole, such as `__TEXT`.
    package struct Segment: Sendable {
        package let name: String
        package let addresses: AddressRange
        /// The part of the segment that the file stores. The loader fills the rest with zeros.
        package let range: Range<Int>
        package let maximumProtection: Protection
        package let initialProtection: Protection
        package internal(set) var sections: [Section] = []

        /// The stored bytes that have an address, since a segment may store more than it maps.
        var mappedRange: Range<Int> { range.prefix(Int(clamping: addresses.size)) }
    }

    /// What a process may do with a segment: the `VM_PROT_` bits.
    package struct Protection: OptionSet, Hashable, Sendable {
        package static let read = Self(rawValue: 0x1)
        package static let write = Self(rawValue: 0x2)
        package static let execute = Self(rawValue: 0x4)

        package let rawValue: UInt32

        package init(rawValue: UInt32) {
            self.rawValue = rawValue
        }
    }
}

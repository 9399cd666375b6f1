import CheckedBytes
import MachOFormat
import Support

/// The stored sections of one image, by their addresses.
package struct AddressSpace: Sendable {
    package struct Region: Sendable {
        package let section: MachOImage.Section
        package let start: UInt64
        package let bytes: Bytes
        /// Where it lies in the image's slice.
        let offset: Int

        /// Whether it holds the linker's jumps to imports, or its senders of messages.
        package let holdsStubs: Bool
        package let holdsCode: Bool
        /// Whether the running code leaves it as it is.
        package let isConstant: Bool

        package var addresses: Range<UInt64> { start..<start + UInt64(bytes.count) }
    }

    /// No process has addresses this high, and sums of lower ones cannot overflow.
    package static let addressLimit: UInt64 = 1 << 47

    /// Older linkers put these in a segment that can be written.
    private static let constantSections: Set = [
        "__const", "__got", "__auth_got", "__auth_ptr", "__la_symbol_ptr", "__nl_symbol_ptr", "__cfstring",
        "__objc_selrefs", "__objc_classrefs", "__objc_superrefs", "__objc_intobj", "__objc_dictobj", "__objc_arraydata",
    ]

    /// In the order of their addresses. None overlaps another, in memory or in the file.
    package let regions: [Region]
    /// Apart from the regions, so that a look-up touches nothing else.
    private let bounds: [Range<UInt64>]

    /// `slice` holds the image's own bytes.
    init(_ image: MachOImage, slice: Bytes) throws(InputError) {
        var regions: [Region] = []
        for section in image.sections.sorted(by: \.addresses.start) where !section.range.isEmpty {
            // The sections of bitcode and debug information are not loaded, and may claim any address.
            guard section.segment != "__LLVM", section.segment != "__DWARF" else { continue }
            let start = section.addresses.start
            let offset = section.range.lowerBound - image.slice.lowerBound
            guard start < Self.addressLimit else { throw InputError("a section has an impossible address") }
            if let last = regions.last, start < last.addresses.upperBound || offset < last.offset + last.bytes.count {
                throw InputError("its sections overlap")
            }
            let bytes = slice.slice(from: offset, to: offset + section.range.count)
            regions.append(
                Region(
                    section: section, start: start, bytes: bytes, offset: offset,
                    holdsStubs: section.type == .symbolStubs || section.name == "__objc_stubs",
                    holdsCode: section.holdsCode,
                    isConstant: section.segment == "__TEXT" || section.segment == "__DATA_CONST"
                        || Self.constantSections.contains(section.name)))
        }
        self.regions = regions
        bounds = regions.map(\.addresses)
    }

    package func regions(named name: String) -> [Region] {
        regions.filter { region in region.section.name == name }
    }

    package func indexOfRegion(containing address: UInt64) -> Int? {
        let index = bounds.partitionPoint { range in range.upperBound > address }
        return index < bounds.count && bounds[index].contains(address) ? index : nil
    }

    /// From the address to the end of its section. Empty if nothing is stored there.
    package func bytes(from address: UInt64) -> Bytes {
        guard let index = indexOfRegion(containing: address) else { return .empty }
        return regions[index].bytes.slice(from: Int(address - bounds[index].lowerBound))
    }

    /// Nil where no string ends within `Bytes.maxCStringLength`.
    package func cString(at address: UInt64) -> Bytes? {
        bytes(from: address).cString
    }

    /// Where the address is stored in the slice.
    func offset(of address: UInt64) -> Int? {
        indexOfRegion(containing: address).map { index in
            regions[index].offset + Int(address - bounds[index].lowerBound)
        }
    }
}

extension Bytes {
    /// No name or URL is longer, and the bound keeps many references to one endless string cheap.
    package static let maxCStringLength = 2048

    /// What precedes the first NUL.
    var cString: Bytes? {
        slice(to: Self.maxCStringLength).firstIndex(of: UInt8(0)).map { end in slice(to: end) }
    }
}

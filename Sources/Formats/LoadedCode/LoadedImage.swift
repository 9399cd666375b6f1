import CheckedBytes
import MachOFormat
import Support

/// One 64-bit image as the loader would map it: its memory, its imports and the bounds of its functions.
package final class LoadedImage {
    package static let pointerSize = 8

    package let space: AddressSpace
    /// The names of the symbols that it imports, without the underscore that C puts first.
    package let imports: [Bytes]
    package let work: Budget

    /// Read at the first use, since most images need neither.
    package private(set) lazy var classes = ClassHierarchy(of: self)
    /// Empty for a stripped image, and for one whose table is damaged.
    package private(set) lazy var symbols = readSymbols()

    private let image: MachOImage
    private let slice: Bytes
    private let fixups: any Fixups

    /// `slice` holds the image's own bytes. It throws for tables that are damaged.
    package init(_ image: MachOImage, slice: Bytes, work: Budget) throws(InputError) {
        self.image = image
        self.slice = slice
        self.work = work
        space = try AddressSpace(image, slice: slice)

        if let table = try image.content(of: .chainedFixups, in: slice) {
            let base = image.baseAddress ?? 0
            fixups = try ChainedFixups(table: table, base: base, slice: slice, space: space, work: work)
        } else {
            let tables = [try image.content(of: .binds, in: slice), try image.content(of: .lazyBinds, in: slice)]
            fixups = try BindOpcodes(
                tables: tables.compactMap(\.self), segments: image.segments, space: space, work: work)
        }
        imports = fixups.imports.map(\.withoutLeadingUnderscore)
    }

    /// Nil where nothing is stored.
    package func word(at address: UInt64) -> Word? {
        guard let offset = space.offset(of: address), let stored = slice.littleEndian(UInt64.self, at: offset) else {
            return nil
        }
        let word = fixups.word(stored: stored, atOffset: offset)
        if case .imported(let index) = word, index >= imports.count { return nil }
        return word
    }

    /// The address of this image that is stored at another. Nil for a null pointer or an import.
    package func pointer(at address: UInt64) -> UInt64? {
        guard case .number(let target) = word(at: address), target != 0 else { return nil }
        return target
    }

    /// The address that a signed 32-bit distance leads to.
    package func relativePointer(at address: UInt64) -> UInt64? {
        guard let distance = space.bytes(from: address).littleEndian(Int32.self, at: 0) else { return nil }
        return address &+ UInt64(bitPattern: Int64(distance))
    }

    package func holdsCode(at address: UInt64) -> Bool {
        space.indexOfRegion(containing: address).map { index in space.regions[index].holdsCode } ?? false
    }

    /// Whether the address is in a section, including those that the file does not store.
    package func isMapped(_ address: UInt64) -> Bool {
        space.indexOfRegion(containing: address) != nil || (address >= firstVariableAddress && address < endAddress)
    }

    package var hasSwift: Bool { space.regions.contains { region in region.section.name.hasPrefix("__swift") } }

    /// Other images can call into a library, and not into an executable.
    package var isLibrary: Bool { image.header.fileType != .executable }

    /// Where the sections of the program's own variables start. The linker puts them after all other data.
    package private(set) lazy var firstVariableAddress: UInt64 = {
        let sections = image.sections.filter { section in ["__data", "__bss", "__common"].contains(section.name) }
        return sections.map(\.addresses.start).min() ?? .max
    }()

    private lazy var endAddress =
        image.sections.map { section in section.addresses.start &+ section.addresses.size }.max() ?? 0

    /// The address of each pointer in the sections of that name.
    package func pointerSlots(inSectionsNamed name: String) -> some Sequence<UInt64> {
        space.regions(named: name).lazy.flatMap { region in
            stride(from: region.start, to: region.addresses.upperBound, by: Self.pointerSize)
        }
    }

    package var hasFunctionStarts: Bool { (try? image.range(of: .functionStarts)) != nil }

    /// It throws if the image does not say where its functions start.
    package func readFunctions() throws(InputError) -> FunctionTable {
        guard let table = try image.content(of: .functionStarts, in: slice), let base = image.baseAddress else {
            throw InputError("it has no table of function starts")
        }
        return try FunctionTable(table, base: base, space: space, work: work)
    }

    private func readSymbols() -> SymbolNames {
        let records = try? image.content(of: .symbols, in: slice)
        let names = try? image.content(of: .strings, in: slice)
        return SymbolNames(records: records ?? .empty, names: names ?? .empty, work: work)
    }
}

extension MachOImage {
    fileprivate func content(of table: LinkEditTable, in bytes: Bytes) throws(InputError) -> Bytes? {
        try range(of: table).map { range in
            bytes.slice(from: range.lowerBound - slice.lowerBound, to: range.upperBound - slice.lowerBound)
        }
    }
}

extension Bytes {
    var withoutLeadingUnderscore: Bytes { slice(from: starts(with: "_") ? 1 : 0) }
}

import ARM64
import CheckedBytes
import LoadedCode
import MachOFormat
import Support

/// A pointer through which code reaches an import or a selector.
package struct Slot<Row> {
    package let address: UInt64
    package let name: Bytes
    package let rows: [Row]
}

extension LoadedImage {
    private static let maxStubLength = 8
    /// An `async` function pointer is a relative pointer and the size of the function's frame.
    private static let frameSizes: ClosedRange<UInt32> = 16...1 << 16

    package func importSlots<Row>(matching table: NameTable<Row>) -> [Slot<Row>] {
        var slots: [Slot<Row>] = []
        for region in space.regions where region.section.holdsImports && !table.isEmpty {
            for address in stride(from: region.start, to: region.addresses.upperBound, by: Self.pointerSize) {
                guard work.spend(1) else { return slots }
                guard case .imported(let index) = word(at: address),
                    case let rows = table.rows(matching: imports[index]),
                    !rows.isEmpty
                else { continue }
                slots.append(Slot(address: address, name: imports[index], rows: rows))
            }
        }
        return slots
    }

    package func selectorSlots<Row>(matching table: NameTable<Row>) -> [Slot<Row>] {
        var slots: [Slot<Row>] = []
        forEachSelectorSlot { address, selector in
            let rows = table.rows(matching: selector)
            if !rows.isEmpty { slots.append(Slot(address: address, name: selector, rows: rows)) }
        }
        return slots
    }

    package func forEachSelectorSlot(_ body: (_ address: UInt64, _ selector: Bytes) -> Void) {
        for address in pointerSlots(inSectionsNamed: "__objc_selrefs") {
            let selector = pointer(at: address).flatMap(space.cString) ?? .empty
            guard work.spend(selector.stepsToRead) else { return }
            body(address, selector)
        }
    }

    /// For each address at which a stub that uses one of the slots may start, that slot.
    func stubs(using targets: Set<UInt64>) -> [UInt64: UInt64] {
        let slots = targets.filter { target in !holdsCode(at: target) }
        guard !slots.isEmpty else { return [:] }
        let filter = AddressFilter(slots)
        var slotByStub: [UInt64: UInt64] = [:]
        for region in space.regions where region.holdsStubs && work.spend(region.bytes.count / 256) {
            let code = code(of: region.addresses)
            ReferenceScanner.scan(region.bytes, at: region.start) { reference in
                guard filter.contains(reference.target), work.spend(Self.maxStubLength) else { return }
                // A stub starts somewhere after the jump that ends the one before it.
                var start = reference.site
                slotByStub[start] = reference.target
                for earlier in code.instructions(before: start, count: Self.maxStubLength) {
                    guard earlier.fallsThrough else { break }
                    start -= UInt64(Instruction.size)
                    slotByStub[start] = reference.target
                }
            }
        }
        return slotByStub
    }

    func stubs(containing address: UInt64) -> Range<UInt64>? {
        guard let index = space.indexOfRegion(containing: address), space.regions[index].holdsStubs else { return nil }
        return space.regions[index].addresses
    }

    /// The function that a Swift `async` function pointer leads to. Nil if the address holds no such pointer.
    func asyncFunction(behindPointerAt address: UInt64) -> UInt64? {
        guard let size = space.bytes(from: address).littleEndian(UInt32.self, at: MemoryLayout<Int32>.size),
            size.isMultiple(of: 16), Self.frameSizes.contains(size), !holdsCode(at: address),
            let target = relativePointer(at: address), holdsCode(at: target)
        else { return nil }
        return target
    }
}

extension MachOImage.Section {
    fileprivate var holdsImports: Bool {
        type == .nonLazySymbolPointers || type == .lazySymbolPointers || name.hasSuffix("_got")
            || name == "__objc_classrefs"
    }
}

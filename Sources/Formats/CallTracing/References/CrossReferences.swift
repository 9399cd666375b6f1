import ARM64
import CheckedBytes
import LoadedCode
import MachOFormat
import Support

/// Finds the instructions that refer to an address, so that only their functions need to be traced.
/// One pass over all the code builds an index, with which each search rereads only a few chunks.
package final class CrossReferences {
    /// Helpers may call helpers: a `static let` has an initialiser, an addressor and a getter.
    private static let maxHelperDepth = 3
    private static let instructionsPerStep = 48
    private static let lookUpsPerStep = 32
    private static let maxAddressesToLookUp = 2000
    private static let tableBytesPerStep = 512
    /// Where a table of function pointers or a Swift `async` function pointer can be.
    private static let sectionsOfTables = ["__const", "__data", "__objc_data", "__constg_swiftt"]

    private let image: LoadedImage
    private let functions: FunctionTable
    private let regions: [AddressSpace.Region]

    private lazy var index: ReferenceIndex = {
        let affordable = regions.filter { region in spend(onBytes: region.bytes.count) }
        return ReferenceIndex(of: affordable, firstVariable: image.firstVariableAddress)
    }()

    private lazy var asyncPointers = Dictionary(
        grouping: tables(bytesPerStep: LoadedImage.pointerSize).flatMap { region in
            stride(from: region.start, to: region.addresses.upperBound, by: MemoryLayout<Int32>.size).compactMap {
                slot in
                image.asyncFunction(behindPointerAt: slot).map { function in (pointer: slot, function: function) }
            }
        }, by: \.function)

    package init(of tracer: Tracer) {
        image = tracer.image
        functions = tracer.functions
        regions = image.space.regions.filter { region in region.section.holdsCode && !region.holdsStubs }
    }

    /// The references to the addresses, in the order of the code. A call of a stub counts as a reference to the slot
    /// that the stub uses. `constants` adds the instructions that build such a constant, with a target of 0.
    package func references(to targets: Set<UInt64>, constants: ConstantFilter? = nil) -> [Reference] {
        guard !targets.isEmpty || constants != nil else { return [] }
        let slotByStub = image.stubs(using: targets)
        let addresses = targets.union(slotByStub.keys)
        let filter = AddressFilter(addresses)
        let passes = constants?.passes ?? []
        var found: [Reference] = []

        for range in constants == nil ? ranges(naming: addresses) : regions.map(\.addresses) {
            guard spend(onBytes: range.count) else { break }
            ReferenceScanner.scan(image.code(of: range).bytes, at: range.lowerBound) { bits, site in
                if !passes.isEmpty, passes[Int(bits)], image.work.spend(1) {
                    found.append(Reference(site: site, target: 0, kind: .address))
                }
            } found: { reference in
                if filter.contains(reference.target), image.work.spend(1) { found.append(reference) }
            }
        }
        for position in found.indices {
            if let slot = slotByStub[found[position].target] { found[position].target = slot }
        }
        return found
    }

    /// The references to a global, and to the addresses shortly before it, from which code may reach it by an offset.
    package func references(near variable: Range<UInt64>) -> [Reference] {
        let window =
            variable.lowerBound &- min(variable.lowerBound, ReferenceIndex.variableBlockSize)..<variable.upperBound
        let blocks = stride(from: window.lowerBound, to: window.upperBound, by: Int(ReferenceIndex.variableBlockSize))
        var found: [Reference] = []
        for range in ranges(naming: Array(blocks) + [window.upperBound - 1]) where spend(onBytes: range.count) {
            ReferenceScanner.scan(image.code(of: range).bytes, at: range.lowerBound) { reference in
                if window.contains(reference.target), image.work.spend(1) { found.append(reference) }
            }
        }
        return found
    }

    /// The functions that hold the references, in the order of their addresses. A small function may be a helper that
    /// only hands the value on, so where `isHelper` agrees, its callers are included too.
    package func functions(
        holding references: [Reference], andCallersOf isHelper: (Range<UInt64>) -> Bool = { _ in true }
    ) -> [Range<UInt64>] {
        var picked: Set<Range<UInt64>> = []
        var references = references
        for depth in 0...Self.maxHelperDepth {
            var helpers: Set<UInt64> = []
            for reference in references {
                guard let function = functions.function(containing: reference.site), picked.insert(function).inserted
                else { continue }
                if function.count <= Tracer.helperSize, isHelper(function) { helpers.insert(function.lowerBound) }
            }
            if depth < Self.maxHelperDepth { references = self.references(to: helpers) }
        }
        return picked.sorted(by: \.lowerBound)
    }

    /// The references that read an address or call it, without those for which the scanner paired an instruction with a
    /// page that the register no longer holds.
    package func confirmedReferences(to targets: Set<UInt64>) -> [Reference] {
        let all = references(to: targets).filter { reference in reference.kind != .store }
        return all.grouped { reference in functions.function(containing: reference.site) }.flatMap { alike in
            guard let function = alike.key, alike.members.contains(where: { reference in reference.kind != .call }),
                spend(onBytes: function.count)
            else { return alike.members }
            let code = image.code(of: function)
            var ownTargets: [UInt64: UInt64] = alike.members.reduce(into: [:]) { sites, reference in
                sites[reference.site] = 0
            }
            ReferenceScanner.scan(code.bytes, at: function.lowerBound) { reference in
                if ownTargets[reference.site] != nil { ownTargets[reference.site] = reference.target }
            }
            return alike.members.filter { reference in
                let own = ownTargets[reference.site] ?? 0
                let isSame = own == reference.target || image.stubs(containing: own) != nil
                return reference.kind == .call || (isSame && !code.reloadsBase(before: reference.site))
            }
        }
    }

    /// Whether a table, such as a Swift vtable or a constant block, points to the function.
    package func isInTable(_ function: UInt64) -> Bool {
        let tables = tables(bytesPerStep: Self.tableBytesPerStep)
        return image.work.isExceeded
            || tables.contains { region in
                var offset = 0
                while let stored = region.bytes.littleEndian(UInt64.self, at: offset) {
                    // Every format of fixups stores the offset within a page as it is.
                    if (stored ^ function) & 0xFFF == 0, image.pointer(at: region.start + UInt64(offset)) == function {
                        return true
                    }
                    offset &+= MemoryLayout<UInt64>.size
                }
                return false
            }
    }

    /// The addresses of the `async` function pointers that lead to the function.
    package func asyncPointers(to function: UInt64) -> [UInt64] { asyncPointers[function, default: []].map(\.pointer) }

    /// Each starts at a function, so that the scanner sees the `adrp` that belongs to a later instruction.
    private func ranges(naming addresses: some Collection<UInt64>) -> [Range<UInt64>] {
        // So many addresses would match nearly every chunk, and asking the index would cost more than reading the code.
        guard addresses.count <= Self.maxAddressesToLookUp else { return regions.map(\.addresses) }
        guard image.work.spend(index.chunkCount * addresses.count / Self.lookUpsPerStep) else { return [] }
        var ranges: [Range<UInt64>] = []
        for chunk in index.chunks(naming: addresses) {
            let function = functions.function(containing: chunk.lowerBound) ?? chunk
            if let last = ranges.last, function.lowerBound < last.upperBound {
                ranges[ranges.count - 1] = last.lowerBound..<chunk.upperBound
            } else {
                ranges.append(function.lowerBound..<chunk.upperBound)
            }
        }
        return ranges
    }

    private func tables(bytesPerStep: Int) -> [AddressSpace.Region] {
        Self.sectionsOfTables.flatMap(image.space.regions).filter { region in
            image.work.spend(region.bytes.count / bytesPerStep)
        }
    }

    private func spend(onBytes count: Int) -> Bool {
        image.work.spend(1 + count / Instruction.size / Self.instructionsPerStep)
    }
}

extension LoadedImage {
    /// Whether some instruction has one of the constants. It needs no table of functions.
    package func mayBuild(anyOf constants: ConstantFilter) -> Bool {
        var isFound = false
        for region in space.regions where region.section.holdsCode {
            ReferenceScanner.scan(region.bytes, at: region.start) { bits, _ in
                if constants.passes[Int(bits)] { isFound = true }
            } found: { _ in
            }
        }
        return isFound
    }
}

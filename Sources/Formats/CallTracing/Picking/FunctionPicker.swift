import ARM64
import CheckedBytes
import LoadedCode
import MachOFormat

/// Finds the few functions that are worth tracing, in fast passes over all of the code.
package struct FunctionPicker {
    /// Helpers may call helpers: a `static let` has an initialiser, an addressor and a getter.
    private static let maxPasses = 4
    fileprivate static let instructionsPerStep = 48

    private let tracer: Tracer

    package init(tracer: Tracer) {
        self.tracer = tracer
    }

    /// The functions that refer to one of the addresses or build one of the constants, in the order of their
    /// addresses. Where such a function may be a helper of the compiler's, its users are among them.
    ///
    /// `slots` are those that hold imports and selectors, which code may reach through a stub.
    package func functions(using slots: Set<UInt64>, data: Set<UInt64>, constants: ConstantFilter?) -> [Range<UInt64>] {
        var picked: Set<Range<UInt64>> = []
        var scan = ReferenceScan(
            addresses: slots.union(data).union(tracer.image.stubs(using: slots)), constants: constants)
        for _ in 0..<Self.maxPasses where !scan.isEmpty {
            var helpers: Set<UInt64> = []
            for function in functions(hitBy: scan) where picked.insert(function).inserted {
                if function.count <= Tracer.helperSize { helpers.insert(function.lowerBound) }
            }
            scan = ReferenceScan(addresses: helpers, constants: nil)
        }
        return picked.sorted { left, right in left.lowerBound < right.lowerBound }
    }

    private func functions(hitBy scan: ReferenceScan) -> [Range<UInt64>] {
        let work = tracer.image.work
        var functions: [Range<UInt64>] = []
        for region in tracer.image.space.regions where region.section.holdsCode && !region.holdsStubs {
            guard work.spend(region.bytes.count / Instruction.size / Self.instructionsPerStep) else { break }
            scan.run(over: region) { hit in
                if functions.last?.contains(hit) != true, let function = tracer.functions.function(containing: hit) {
                    functions.append(function)
                }
                return work.spend(1)
            }
        }
        return functions
    }
}

extension LoadedImage {
    /// Whether some instruction has one of the constants. It needs no table of functions.
    package func mayBuild(anyOf constants: ConstantFilter) -> Bool {
        let scan = ReferenceScan(addresses: [], constants: constants)
        return space.regions.filter(\.section.holdsCode).contains { region in
            guard work.spend(region.bytes.count / Instruction.size / FunctionPicker.instructionsPerStep) else {
                return true
            }
            var isFound = false
            scan.run(over: region) { _ in
                isFound = true
                return false
            }
            return isFound
        }
    }
}

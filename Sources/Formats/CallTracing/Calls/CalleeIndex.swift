import ARM64
import CheckedBytes
import LoadedCode
import Support

/// Describes what the calls of one image lead to, and remembers each answer.
final class CalleeIndex {
    /// A specialised generic function is never longer.
    private static let maxSpecializationSize = 1024 * Instruction.size
    /// The compiler moves a call that fails into a function of its own, which is no longer than this.
    private static let maxColdSize = 8 * Instruction.size
    private static let instructionsPerStep = 4

    private let image: LoadedImage
    private let functions: FunctionTable
    private var callByImport: [Int: Call] = [:]
    private var callBySelector: [UInt64: Call] = [:]
    private var specializationsByStart: [UInt64: [RuntimeFunction]] = [:]

    /// The stubs of the routine with which a `@catch` takes its exception.
    private(set) lazy var catchStubs = Set(addresses(ofImportsMatching: "objc_begin_catch"))

    /// Each pattern that the image could match: for each of its imports, the addresses through which code reaches it.
    private lazy var specializations = RuntimeFunction.table.specializations.compactMap { pattern in
        let addresses = pattern.imports.map { name in Set(self.addresses(ofImportsMatching: name)) }
        return addresses.contains(where: \.isEmpty) ? nil : (addresses: addresses, function: pattern.function)
    }

    init(of image: LoadedImage, functions: FunctionTable) {
        self.functions = functions
        self.image = image
    }

    func call(toImport index: Int) -> Call {
        if let known = callByImport[index] { return known }
        let name = image.imports[index]
        let runtime = RuntimeFunction.table.functions.rows(matching: name).first
        let call = Call(callee: .imported(index), name: name, runtime: runtime)
        callByImport[index] = call
        return call
    }

    func call(withSelector value: Value) -> Call {
        guard let address = value.number else { return Call(callee: .indirect) }
        if let known = callBySelector[address] { return known }
        guard let name = image.space.cString(at: address) else { return Call(callee: .indirect) }
        let runtime = RuntimeFunction.table.selectors.rows(matching: name).first
        var call = Call(callee: .message(address), name: name, runtime: runtime)
        call.registerCount = 2 + name.count { byte in byte == ":" }
        image.work.spend(name.stepsToRead)
        callBySelector[address] = call
        return call
    }

    /// The library functions that a function of the image may be a specialised copy of.
    func specializations(matching function: Range<UInt64>) -> [RuntimeFunction] {
        guard !specializations.isEmpty, function.count <= Self.maxSpecializationSize else { return [] }
        if let known = specializationsByStart[function.lowerBound] { return known }
        let own = targets(of: function)
        let cold = Set(own).compactMap(functions.function(containing:)).filter { callee in
            callee.count <= Self.maxColdSize
        }
        let targets = own + cold.flatMap(targets(of:))
        let matches = specializations.filter { pattern in
            pattern.addresses.allSatisfy { addresses in targets.contains(where: addresses.contains) }
        }
        specializationsByStart[function.lowerBound] = matches.map(\.function)
        return matches.map(\.function)
    }

    private func targets(of function: Range<UInt64>) -> [UInt64] {
        image.work.spend(1 + function.count / Instruction.size / Self.instructionsPerStep)
        var targets: [UInt64] = []
        ReferenceScanner.scan(image.code(of: function).bytes, at: function.lowerBound) { reference in
            targets.append(reference.target)
        }
        return targets
    }

    private func addresses(ofImportsMatching pattern: String) -> [UInt64] {
        var table = NameTable<Void>()
        table.add(pattern, row: ())
        let slots = image.importSlots(matching: table).map(\.address)
        return slots + image.stubs(using: Set(slots)).keys
    }
}

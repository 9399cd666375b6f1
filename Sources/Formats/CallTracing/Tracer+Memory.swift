import ARM64
import CheckedBytes
import LoadedCode
import Support

/// Loads and stores. A load sees what the path has stored first, and then what the image holds.
extension Tracer {
    package func load(from pointer: Value, size: Int = LoadedImage.pointerSize, in machine: Machine) -> Value {
        switch pointer {
        case .local(let address):
            if let stored = machine.memory.value(at: address, size: size) { return stored }
            guard mode == .values, Memory.isOfCaller(address) else { return .unknown }
            return symbol(for: .parameter(address)) { .parameter }
        case .number(let address) where address < AddressSpace.addressLimit:
            return machine.memory.value(at: address, size: size) ?? storedValue(at: address, size: size)
        case .number(let address):
            return pool.load(from: address, size: size)
        case .imported(let index) where size == LoadedImage.pointerSize:
            return .contentOfImport(index)
        case .symbol(let symbol):
            return machine.memory.value(at: symbol, size: size) ?? field(at: symbol, size: size)
        default:
            return .undecided(pointer, .unknown)
        }
    }

    package func store(
        _ value: Value, at pointer: Value, size: Int = LoadedImage.pointerSize, in machine: inout Machine
    ) {
        switch pointer {
        case .local(let address):
            machine.memory.store(value, at: address, size: size)
            return
        case .number(let address) where address < AddressSpace.addressLimit:
            machine.memory.store(value, at: address, size: size)
        case .symbol(let symbol):
            machine.memory.store(value, at: symbol, size: size)
        case .oneOf:
            image.work.spend(machine.memory.forgetWhatChanges(through: members(of: pointer)))
        default:
            break
        }
        machine.memory.noteEscape(of: value)
    }

    /// The pointer-sized element of an array.
    package func element(_ index: Int, of array: Value, in machine: Machine) -> Value {
        load(from: array.advanced(by: UInt64(index * LoadedImage.pointerSize)), in: machine)
    }

    /// The arguments that take the place of `...` are on the stack.
    package func variadicArgument(_ index: Int, in machine: Machine) -> Value {
        element(index, of: machine.stackPointer, in: machine)
    }

    /// The instance variable that a pointer into an abstract object addresses, if that can be told.
    package func instanceVariable(at pointer: Value.Symbol, size: Int) -> Variable? {
        let offset = UInt64(bitPattern: Int64(pointer.offset))
        if Variable.markerOffsets.contains(offset) {
            let (index, inner) = (offset - Variable.markerOffsets.lowerBound)
                .quotientAndRemainder(dividingBy: Variable.markerSpacing)
            guard index < image.classes.metadata.variables.count else { return nil }
            return .instanceVariable(Int(index), offset: Int(inner), size: size)
        }
        guard case .own(let owner, false, _) = receiver(.symbol(Value.Symbol(object: pointer.object))),
            let index = image.classes.variable(at: Int(pointer.offset), of: owner)
        else { return nil }
        let inner = Int(pointer.offset) - image.classes.metadata.variables[index].offset
        return .instanceVariable(index, offset: inner, size: size)
    }

    /// What the file stores at the address. Nil for memory that the loader fills with zeros.
    package func initialValue(at address: UInt64, size: Int) -> Value? {
        switch image.word(at: address) {
        case .imported(let index): size == LoadedImage.pointerSize ? .imported(index) : .unknown
        case .number(let number): .number(number & Memory.mask(ofSize: size))
        case nil: nil
        }
    }

    func isConstant(_ address: UInt64) -> Bool {
        guard let index = image.space.indexOfRegion(containing: address) else { return false }
        return image.space.regions[index].isConstant || staticObjects.contains { object in object.contains(address) }
    }

    func symbol(for variable: Variable, base: AbstractObject.ID?) -> Value {
        guard mode == .values else { return .unknown }
        return symbol(for: .variable(variable, base: base)) { .variable(variable, base: base) }
    }

    private func field(at pointer: Value.Symbol, size: Int) -> Value {
        guard mode == .values else { return .unknown }
        if let witness = valueWitness(at: pointer, size: size) { return witness }
        if let variable = instanceVariable(at: pointer, size: size) {
            return knownVariables[variable] ?? symbol(for: variable, base: pointer.object)
        }
        // A chain of loads must end, or a loop over a linked list would make new objects for ever.
        if case .field(let base) = objects[pointer.object], case .field = objects[base] {
            return .derived(from: pointer.object)
        }
        return symbol(for: .field(of: pointer.object, offset: pointer.offset)) { .field(of: pointer.object) }
    }

    private func storedValue(at address: UInt64, size: Int) -> Value {
        let initial = initialValue(at: address, size: size)
        if case .imported = initial { return initial ?? .unknown }
        if isConstant(address) { return initial ?? .unknown }
        guard mode == .values else {
            return initial?.number.map { word in isPartOfString(word, at: address) } == true
                ? initial ?? .unknown : .unknown
        }
        if let index = image.classes.variable(withOffsetAt: address) {
            return .number(Variable.markerOffsets.lowerBound + UInt64(index) * Variable.markerSpacing)
        }
        let variable = Variable.global(address, size: size)
        return knownVariables[variable] ?? symbol(for: variable, base: nil)
    }

    private func isPartOfString(_ word: UInt64, at address: UInt64) -> Bool {
        if SwiftString.isSecondWord(word) || image.string(at: word) != nil { return true }
        return image.pointer(at: address + UInt64(LoadedImage.pointerSize)).map(SwiftString.isSecondWord) ?? false
    }
}

import CheckedBytes
import LoadedCode

/// The effects of the routines that make and fill dictionaries.
extension Exploration {
    /// Nil if the call turns out not to have that effect.
    func applyToDictionaries(_ runtime: RuntimeFunction, for call: Call, in machine: inout Machine) -> Value? {
        let operands = (0..<3).map { operand in machine[x: runtime.register(operand)] }
        switch runtime.effect {
        case .makesDictionary:
            guard !call.isMessage || tracer.importedClass(of: machine[x: 0]) != nil else { return nil }
            return makeDictionary(of: runtime.hasOperand(1) ? [(operands[0], operands[1])] : [], by: call, in: &machine)
        case .makesDictionaryOfArrays:
            guard let count = operands[2].number, count <= AbstractDictionary.maxEntries else { return nil }
            let pairs = (0..<Int(count)).map { index in
                (
                    tracer.element(index, of: operands[0], in: machine),
                    tracer.element(index, of: operands[1], in: machine)
                )
            }
            return makeDictionary(of: pairs, by: call, in: &machine)
        case .makesDictionaryOfVarargs:
            return makeDictionary(of: variadicPairs(in: machine), by: call, in: &machine)
        case .makesSwiftDictionary:
            // The same import also serves a cast to another type of dictionary.
            if machine.dictionary(machine[x: 0]) != nil { return machine[x: 0] }
            return swiftLiteralPairs(in: machine[x: 0], machine).map { pairs in
                makeDictionary(of: pairs, by: call, in: &machine)
            }
        case .setsEntry, .setsEntryIfAbsent:
            let earlier = tracer.dictionaryKey(operands[1]).flatMap { key in machine.dictionary(operands[0])?[key] }
            if runtime.effect == .setsEntryIfAbsent, earlier?.isPointer == true { return .unknown }
            setEntry(operands[1], to: operands[2], in: operands[0], by: call, in: &machine)
            return .unknown
        case .setsSwiftEntry:
            return setSwiftEntry(by: call, in: &machine)
        case .removesEntry:
            setEntry(operands[1], to: .number(0), in: operands[0], by: call, in: &machine)
            return .unknown
        default:
            guard let added = tracer.dictionary(operands[1], in: machine) else { return nil }
            for entry in added.entries { setEntry(entry.key, to: entry.value, in: operands[0], by: call, in: &machine) }
            return .unknown
        }
    }

    func startDictionary(_ dictionary: Value, in machine: inout Machine) {
        guard let object = dictionary.object else { return }
        machine.memory[dictionary: object] = AbstractDictionary(object: object, isComplete: true)
    }

    func makeDictionary(of pairs: [(key: Value, value: Value)], by call: Call, in machine: inout Machine) -> Value {
        let dictionary = result(of: call, target: nil, annotation: nil, in: machine)
        startDictionary(dictionary, in: &machine)
        for (key, value) in pairs { setEntry(key, to: value, in: dictionary, by: call, in: &machine) }
        return dictionary
    }

    func setEntry(_ key: Value, to value: Value, in dictionary: Value, by call: Call, in machine: inout Machine) {
        let constant = tracer.dictionaryKey(key)
        if let constant { observer.didSet(constant, to: value, in: dictionary, by: call, in: machine) }
        guard let object = dictionary.object, object != AbstractObject.anonymousID else { return }
        var entries = machine.memory[dictionary: object] ?? AbstractDictionary(object: object, isComplete: false)
        spend(1 + entries.entries.count)
        if let constant { entries[constant] = value } else { entries.isComplete = false }
        machine.memory[dictionary: object] = entries.entries.isEmpty ? nil : entries
    }

    func noteEntries(of entries: AbstractDictionary, in dictionary: Value, by call: Call, in machine: Machine) {
        for entry in entries.entries {
            observer.didSet(entry.key, to: entry.value, in: dictionary, by: call, in: machine)
        }
    }

    /// A literal in the image is never filled, so its entries count as set when a call receives it. And the image's own
    /// code may add entries to a dictionary that it receives.
    func passDictionaries(_ arguments: [Value], to call: Call, isOwnCode: Bool, in machine: inout Machine) {
        for argument in arguments {
            if argument.number != nil, hasDictionaryLiterals, let entries = tracer.dictionary(argument, in: machine) {
                noteEntries(of: entries, in: argument, by: call, in: machine)
            } else if isOwnCode || call.isMessage && argument == machine[x: 0], let object = argument.object {
                machine.memory[dictionary: object]?.isComplete = false
            } else if argument.isLocal, call.mayBeSwift, let object = tracer.load(from: argument, in: machine).object {
                // Swift changes a dictionary through a pointer to its variable.
                machine.memory[dictionary: object]?.isComplete = false
            }
        }
    }

    /// Values and keys in turn, from x2 and then from the stack, up to a nil.
    private func variadicPairs(in machine: Machine) -> [(key: Value, value: Value)] {
        var pairs: [(key: Value, value: Value)] = []
        var value = machine[x: 2]
        while value != .number(0), pairs.count <= AbstractDictionary.maxEntries {
            let key = tracer.variadicArgument(2 * pairs.count, in: machine)
            pairs.append((key, value))
            value = tracer.variadicArgument(2 * pairs.count - 1, in: machine)
            if key == .unknown, value == .unknown { break }
        }
        return pairs
    }
}

import CheckedBytes
import LoadedCode

/// Calls that are neither followed nor modelled.
extension Exploration {
    private static let stepsPerCall = 6
    /// Parts of the names of C and Swift functions that make an object.
    private static let creationMarks: [StaticString] = ["create", "Create", "_new", "_init", "cfC", "cfc"]

    /// The call may change all that it is given a pointer to. Its result is a new abstract object.
    func passOver(_ call: Call, target: UInt64?, annotation: Int?, in machine: inout Machine) {
        var registers = Array(Machine.argumentRegisters.prefix(call.isMessage ? call.registerCount : .max))
        if call.mayBeSwift {
            registers += [SwiftRegister.result, SwiftRegister.context]
            // A caller clears this register to learn whether the callee throws.
            if machine[x: SwiftRegister.error] == .number(0) { machine[x: SwiftRegister.error] = .unknown }
        }
        // The accessor of a type's metadata changes nothing.
        if call.name.starts(with: "$s"), call.name.ends(with: "Ma") { registers = [] }
        let arguments = registers.map { register in machine[x: register] }
        let result = result(of: call, target: target, annotation: annotation, in: machine)
        let copied = valueCopiedByWitness(call, in: machine)
        let (destination, indirectResult) = (machine[x: 0], machine[x: SwiftRegister.result])

        if tracer.mode == .values { passDictionaries(arguments, to: call, isOwnCode: target != nil, in: &machine) }
        machine.memory.forgetSharedConstants(keepingStrings: tracer.mode == .strings)
        spend(Self.stepsPerCall + machine.memory.forgetWhatChanges(through: arguments))
        // Swift returns a string or a `Data` in two words, and both stand for it.
        machine.finishCall(returning: result, call.mayBeSwift ? result : .unknown)

        if let copied {
            tracer.store(copied, at: destination, in: &machine)
            machine[x: 0] = destination
        } else if call.mayBeSwift, case .local = indirectResult, result != .unknown,
            !tracer.load(from: indirectResult, in: machine).isPointer
        {
            tracer.store(result, at: indirectResult, in: &machine)
        }
    }

    func result(of call: Call, target: UInt64?, annotation: Int?, in machine: Machine) -> Value {
        guard tracer.mode == .values || call.runtime?.effect == .makesInstance else { return .unknown }
        let isNew = call.runtime?.effect == .makesInstance
        let key = ObjectTable.Key.site(call.site, context: machine.callContext, annotation: annotation)
        let result = tracer.symbol(for: key, isNonNull: isNew) {
            let receiver = call.name.starts(with: "$") ? machine[x: SwiftRegister.context] : machine[x: 0]
            return .result(
                CallResult(
                    name: call.name, receiver: receiver, target: target,
                    isCreation: isNew || seemsToCreate(call, in: machine), annotation: annotation))
        }
        if let object = result.object, case .result(let made) = tracer[object], made.isCreation {
            noteCreation(of: object)
        }
        return result
    }

    private func seemsToCreate(_ call: Call, in machine: Machine) -> Bool {
        guard call.isMessage else { return Self.creationMarks.contains(where: call.name.contains) }
        if call.runtime?.effect == .initializes || call.name.starts(with: "init") { return true }
        switch tracer.receiver(machine[x: 0]) {
        case .own(_, isClassObject: true, _), .imported(isClassObject: true): return !call.name.isSingletonAccessor
        default: return false
        }
    }

    /// Swift copies a value of a framework's type through a table of that type's, with the destination first.
    private func valueCopiedByWitness(_ call: Call, in machine: Machine) -> Value? {
        guard call.callee == .indirect, case .local = machine[x: 0], case .local = machine[x: 1] else { return nil }
        let source = tracer.load(from: machine[x: 1], in: machine)
        if case .token = source { return source }
        return source.object == nil ? nil : source
    }
}

extension Machine {
    /// A hash of the calls that are being followed.
    var callContext: UInt64 {
        frames.reduce(0) { hash, frame in (hash ^ frame.site) &* 0x9E37_79B9_7F4A_7C15 }
    }
}

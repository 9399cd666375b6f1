import ARM64
import CheckedBytes
import LoadedCode
import MachOFormat

/// Calls: finding out what is called, following it, and what it leaves behind if it is not followed.
extension Exploration {
    /// Helpers and thunks count too, and one call in Swift can pass through three of them.
    private static let maxCallDepth = 8
    /// A stub for a message loads the selector, and may go on through a second stub.
    private static let maxStubLength = 12
    private static let stepsPerCall = 4
    /// A block's class and its flags come before the pointer to its code.
    private static let codeInBlock = 2
    /// Swift returns up to four words in registers.
    private static let resultRegisters = 0..<4

    func call(_ target: Value, isTailCall: Bool, in machine: inout Machine) -> Step {
        noteSmallStrings(in: Machine.argumentRegisters, of: machine)
        // The last register may hold one half of a string, and the stack the other.
        if let last = Machine.argumentRegisters.last, machine[x: last].number != nil {
            tracer.noteSmallString(machine[x: last], tracer.variadicArgument(0, in: machine))
        }
        let callee = passingStubs(target, in: &machine)
        if let address = callee.number, enter(address, isTailCall: isTailCall, in: &machine) { return .moved }

        var call = describe(callee, in: &machine)
        call.site = machine.address
        call.siteInRoot = machine.frames.first?.site ?? machine.address
        call.node = node

        let isWatched = call.row != nil || call.kind == .indirect || call.kind == .local
        switch isWatched ? watcher.respond(to: call, in: &machine) : .unremarkable {
        case .endsPath:
            return .ended(.endedByWatcher)
        case .returns(let value):
            machine.finishCall(returning: value)
        case .unremarkable:
            if call.runtime == .neverReturns { return .ended(.trapped) }
            if enterCode(behind: call, isTailCall: isTailCall, in: &machine) { return .moved }
            if !applyRuntime(call, to: &machine) { passOver(call, in: &machine) }
        }
        return isTailCall ? leave(&machine) : .next
    }

    func leave(_ machine: inout Machine) -> Step {
        while let frame = machine.frames.popLast() {
            guard !frame.isTailCall else { continue }
            machine.address = frame.site + UInt64(Instruction.size)
            machine.function = frame.caller
            // What the callee kept on the stack would only make equal paths look different.
            if case .local(let top) = machine[.stackPointer], top > Memory.stackLimit {
                machine.memory.forget(Memory.stackLimit..<top)
            }
            return .moved
        }
        noteSmallStrings(in: Self.resultRegisters, of: machine)
        return .ended(.returned)
    }

    private func noteSmallStrings(in registers: Range<Int>, of machine: Machine) {
        for register in registers.dropLast() { tracer.noteSmallString(machine[x: register], machine[x: register + 1]) }
    }

    /// Runs the linker's stubs, and returns where they lead.
    private func passingStubs(_ target: Value, in machine: inout Machine) -> Value {
        var target = target
        for _ in 0..<Self.maxStubLength {
            guard let address = target.number, let stubs = tracer.image.stubs(containing: address) else {
                return target
            }
            switch Code(of: stubs, in: tracer.image).instruction(at: address) {
            case .jump(let destination):
                target = value(of: destination, in: machine)
            case let step?:
                guard applyPlain(step, to: &machine) else { return .unknown }
                target = .number(address + UInt64(Instruction.size))
            case nil:
                return .unknown
            }
            spend(1)
        }
        return .unknown
    }

    private func describe(_ callee: Value, in machine: inout Machine) -> Call {
        guard case .imported(let index) = callee else { return Call(kind: callee.number == nil ? .indirect : .local) }
        let call = tracer.call(toImport: index)
        guard case .sendsMessage(let toSuper) = call.runtime else { return call }
        // The receiver is then `self`, behind a pointer.
        if toSuper { machine[x: 0] = .instance(of: nil) }
        var message = tracer.call(withSelector: machine[x: 1])
        message.isToSuper = toSuper
        return message
    }

    /// Returns whether the call is followed.
    private func enter(_ address: UInt64, isTailCall: Bool, in machine: inout Machine) -> Bool {
        guard machine.frames.count < Self.maxCallDepth, let function = tracer.functions.function(containing: address),
            function.count <= Tracer.helperSize || watcher.followsCall(from: machine),
            !machine.frames.contains(where: { frame in frame.site == machine.address })
        else { return false }
        machine.frames.append(Machine.Frame(site: machine.address, isTailCall: isTailCall, caller: machine.function))
        machine.function = function
        machine.address = address
        noteHandlersOfExceptions(in: function)
        return true
    }

    /// Follows a call that the system only passes on to the image's own code: a message, a block or an initialiser.
    private func enterCode(behind call: Call, isTailCall: Bool, in machine: inout Machine) -> Bool {
        var entered = machine
        let code: UInt64?
        switch call.runtime {
        case .runsOnce:
            code = machine[x: 1].number
        case .runsBlock(let register):
            entered[x: 0] = machine[x: register]
            code = tracer.element(Self.codeInBlock, of: machine[x: register], in: machine).number
        default:
            code = call.kind == .message ? watcher.implementation(of: call.name, in: machine) : nil
        }
        guard let code, enter(code, isTailCall: isTailCall, in: &entered) else { return false }
        machine = entered
        return true
    }

    /// A call of which nothing is known may change all that it is given a pointer to.
    private func passOver(_ call: Call, in machine: inout Machine) {
        let copied = tokenCopiedByWitness(call, in: machine)
        let destination = machine[x: 0]

        var registers = Array(Machine.argumentRegisters)
        let mayBeSwift =
            call.kind == .local || call.kind == .indirect || call.name.starts(with: "$") || call.name.starts(with: "_T")
        if call.kind == .message {
            registers = Array(registers.prefix(call.registerCount))
        } else if mayBeSwift {
            registers += [SwiftRegister.result, SwiftRegister.context]
            // A caller clears this register to learn whether the callee throws.
            if machine[x: SwiftRegister.error] == .number(0) { machine[x: SwiftRegister.error] = .unknown }
        }
        let pointers = registers.map { register in machine[x: register] }
        spend(Self.stepsPerCall + machine.memory.forgetWhatChanges(through: pointers))
        machine.finishCall(returning: .unknown)

        if let copied {
            tracer.store(copied, at: destination, in: &machine)
            machine[x: 0] = destination
        }
    }

    /// Swift copies a value of a framework's type through a table of that type's, with the destination first.
    private func tokenCopiedByWitness(_ call: Call, in machine: Machine) -> Value? {
        guard call.kind == .indirect, case .local = machine[x: 0] else { return nil }
        let source = tracer.load(from: machine[x: 1], in: machine)
        guard case .token = source else { return nil }
        return source
    }
}

extension Machine {
    /// `second` is for results of two words.
    mutating func finishCall(returning first: Value, _ second: Value = .unknown) {
        forgetScratchRegisters()
        self[x: 0] = first
        self[x: 1] = second
    }
}

extension LoadedImage {
    func stubs(containing address: UInt64) -> Range<UInt64>? {
        guard let index = space.indexOfRegion(containing: address), space.regions[index].holdsStubs else { return nil }
        return space.regions[index].addresses
    }
}

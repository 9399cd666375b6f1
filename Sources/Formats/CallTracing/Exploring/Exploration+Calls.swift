import ARM64
import CheckedBytes
import LoadedCode

/// Calls: finding out what is called, entering it, and returning from it.
extension Exploration {
    /// Helpers and thunks count too, and one call in Swift can pass through three of them.
    private static let maxCallDepth = 12
    /// With tail calls, of which an `async` function makes one at each suspension.
    private static let maxFrames = 40
    /// Recursion is not followed. But one thunk can make several of the tail calls in a chain.
    private static let maxTailCallsOfSite = 3
    /// A stub for a message loads the selector, and may go on through a second stub.
    private static let maxStubLength = 12
    /// Swift returns up to four words in registers.
    private static let resultRegisters = 0..<4

    func call(_ target: Value, isTailCall: Bool, in machine: inout Machine) -> Step {
        noteSmallStrings(in: Machine.argumentRegisters, of: machine)
        // The last register may hold one half of a string, and the stack the other.
        if tracer.mode == .strings, let last = Machine.argumentRegisters.last, machine[x: last].number != nil {
            tracer.noteSmallString(machine[x: last], tracer.variadicArgument(0, in: machine))
        }
        let callee = passingStubs(target, in: &machine)
        if let address = callee.number {
            let isReturn = isTailCall && !machine.frames.isEmpty && resumeAddress(in: machine) == address
            if enter(address, by: isReturn ? nil : .direct, isTailCall: isTailCall, in: &machine) { return .moved }
        }

        if applyWitness(callee, to: &machine) { return isTailCall ? leave(&machine) : .next }

        var call = describe(callee, in: &machine)
        call.site = machine.address
        call.siteInRoot = machine.frames.first?.site ?? machine.address
        call.node = node

        let response = observer.respond(to: call, in: &machine)
        switch response {
        case .endsPath:
            return .ended(.endedByObserver)
        case .returns(let value):
            machine.finishCall(returning: value)
        case .unremarkable, .annotates:
            if call.runtime?.effect == .neverReturns { return .ended(.trapped) }
            let methods = methods(for: call, in: machine)
            if enterMethod(among: methods, isTailCall: isTailCall, in: &machine) { return .moved }
            if enterClosure(of: call, isTailCall: isTailCall, in: &machine) { return .moved }
            if case .annotates(let annotation) = response {
                passOver(call, target: nil, annotation: annotation, in: &machine)
            } else if !applyRuntime(call, to: &machine) {
                passOver(call, target: callee.number ?? methods.onlyImplementation, annotation: nil, in: &machine)
            }
        }
        guard isTailCall else { return .next }
        return resume(after: call, in: &machine) ? .moved : leave(&machine)
    }

    func leave(_ machine: inout Machine) -> Step {
        while let frame = machine.frames.popLast() {
            if let saved = frame.savedContexts {
                machine.finishCall(returning: .unknown)
                machine[x: SwiftRegister.context] = saved[0]
                machine[x: SwiftRegister.asyncContext] = saved[1]
            }
            machine.function = frame.caller
            guard !frame.isTailCall else { continue }
            machine.address = frame.site + UInt64(Instruction.size)
            // What the callee kept on the stack would only make equal paths look different.
            if case .local(let top) = machine[.stackPointer], top > Memory.stackLimit {
                machine.memory.forget(Memory.stackLimit..<top)
            }
            return .moved
        }
        noteSmallStrings(in: Self.resultRegisters, of: machine)
        observer.didReturn(node: node, in: machine)
        return .ended(.returned)
    }

    /// Continues at the address if the observer agrees, and returns whether it does. Without a route, it does not ask.
    func enter(
        _ address: UInt64, by route: Callee.Route?, isTailCall: Bool, savedContexts: [Value]? = nil,
        in machine: inout Machine
    ) -> Bool {
        guard machine.frames.count < Self.maxFrames,
            machine.frames.count(where: { frame in !frame.isTailCall }) < Self.maxCallDepth,
            let function = tracer.functions.function(containing: address),
            machine.frames.count(where: { frame in frame.site == machine.address })
                < (isTailCall ? Self.maxTailCallsOfSite : 1)
        else { return false }
        if let route {
            let callee = Callee(start: function.lowerBound, route: route, isHelper: function.count <= Tracer.helperSize)
            guard observer.follows(callee, from: machine) else { return false }
        }
        machine.frames.append(
            Machine.Frame(
                site: machine.address, isTailCall: isTailCall, caller: machine.function, savedContexts: savedContexts))
        machine.function = function
        machine.address = address
        noteHandlersOfExceptions(in: function)
        return true
    }

    private func noteSmallStrings(in registers: Range<Int>, of machine: Machine) {
        guard tracer.mode == .strings else { return }
        for register in registers.dropLast() { tracer.noteSmallString(machine[x: register], machine[x: register + 1]) }
    }

    /// Runs the linker's stubs, and returns where they lead.
    private func passingStubs(_ target: Value, in machine: inout Machine) -> Value {
        var target = target
        for _ in 0..<Self.maxStubLength {
            guard let address = target.number, let stubs = tracer.image.stubs(containing: address) else {
                return target
            }
            switch tracer.image.code(of: stubs).instruction(at: address) {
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
        guard case .imported(let index) = callee else {
            return Call(callee: callee.number.map(Call.Callee.local) ?? .indirect)
        }
        let call = tracer.callees.call(toImport: index)
        guard call.runtime?.effect == .sendsMessage || call.runtime?.effect == .sendsMessageToSuper else { return call }
        var message = tracer.callees.call(withSelector: machine[x: 1])
        if call.runtime?.effect == .sendsMessageToSuper {
            // x0 points to the receiver and to the class of the sending method.
            message.superContext = tracer.element(1, of: machine[x: 0], in: machine)
            machine[x: 0] = tracer.element(0, of: machine[x: 0], in: machine)
        }
        return message
    }
}

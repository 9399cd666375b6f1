import LoadedCode

/// A Swift closure among the arguments of a call.
package struct Closure {
    package let code: UInt64
    let context: Value
    let isAsync: Bool

    /// Whether the callee can only run it before it returns, since what it captured is not on the heap.
    package var isLent: Bool {
        guard case .local(let address) = context else { return !isAsync }
        return address >= Memory.stackLimit && !isAsync
    }
}

extension Tracer {
    /// A closure is a function pointer, or an `async` function pointer, followed by its context.
    package func closures(in machine: Machine) -> [Closure] {
        Machine.argumentRegisters.compactMap { register in closure(machine[x: register], machine[x: register + 1]) }
    }

    fileprivate func closure(_ function: Value, _ context: Value) -> Closure? {
        guard let address = function.number else { return nil }
        if image.holdsCode(at: address) { return Closure(code: address, context: context, isAsync: false) }
        return image.asyncFunction(behindPointerAt: address).map { code in
            Closure(code: code, context: context, isAsync: true)
        }
    }
}

/// Calls that run code of the image which they are given: blocks, closures and tasks.
///
/// Swift splits an `async` function into partial functions that share a frame, which x22 points to. Each call and each
/// return is a tail call. The second word of a frame is where the caller resumes.
extension Exploration {
    /// The block that Swift makes of a closure has the closure's function here, and a thunk as its own code.
    private static let closureInBlock = 4
    private static let resumeInFrame = 1

    func enterClosure(of call: Call, isTailCall: Bool, in machine: inout Machine) -> Bool {
        guard let runtime = call.runtime else {
            return observer.followsClosures && enterAnyClosure(of: call, isTailCall: isTailCall, in: &machine)
        }
        let operand = machine[x: runtime.register(0)]
        switch runtime.effect {
        case .runsOnce:
            guard let code = tracer.code(ofBlock: operand, in: machine) ?? operand.number else { return false }
            tracer.onceInitializers.insert(code)
            let route: Callee.Route = tracer.mode == .strings ? .direct : .closure
            return run(code, by: route, arguments: [operand], isTailCall: isTailCall, in: &machine)
        case .runsBlock:
            guard let code = tracer.code(ofBlock: operand, in: machine) else { return false }
            return run(code, by: .direct, arguments: [operand], isTailCall: isTailCall, in: &machine)
        case .lendsBytes:
            guard let closure = tracer.closure(machine[x: 0], machine[x: 1]) else { return false }
            let content = content(of: runtime, in: machine)
            let start = tracer.words(of: content, as: .pointer).0
            let end = start.advanced(by: UInt64(content.text?.bytes.count ?? 0))
            return run(closure, by: .direct, arguments: [start, end], isTailCall: isTailCall, in: &machine)
        case .createsTask:
            guard let closure = tracer.closure(operand, machine[x: runtime.register(1)]) else { return false }
            return run(closure, by: .direct, arguments: [], isTailCall: isTailCall, in: &machine)
        case .switchesTask:
            guard let code = operand.number, tracer.mode == .values else { return false }
            return enter(code, by: machine.frames.isEmpty ? .direct : nil, isTailCall: true, in: &machine)
        default:
            return observer.followsClosures && enterAnyClosure(of: call, isTailCall: isTailCall, in: &machine)
        }
    }

    /// Where the function whose frame is in x22 returns to.
    func resumeAddress(in machine: Machine) -> UInt64? {
        guard case .local(let frame) = machine[x: SwiftRegister.asyncContext], frame >= Memory.callerFramesStart else {
            return nil
        }
        return tracer.element(Self.resumeInFrame, of: .local(frame), in: machine).number
    }

    /// Continues in the caller of an `async` function that was not followed.
    func resume(after call: Call, in machine: inout Machine) -> Bool {
        guard tracer.mode == .values, call.runtime == nil, let address = resumeAddress(in: machine),
            call.callee != .local(address)
        else {
            return false
        }
        return enter(address, by: machine.frames.isEmpty ? .direct : nil, isTailCall: true, in: &machine)
    }

    private func enterAnyClosure(of call: Call, isTailCall: Bool, in machine: inout Machine) -> Bool {
        // A retain or a copy only hands the closure on.
        guard call.runtime == nil || call.runtime?.effect == .initializes else { return false }
        for register in Machine.argumentRegisters.prefix(call.isMessage ? call.registerCount : .max) {
            let block = machine[x: register]
            guard let code = tracer.code(ofBlock: block, in: machine) else { continue }
            let wrapped = tracer.element(Self.closureInBlock, of: block, in: machine).number
            let wantsWrapped = wrapped.map { start in
                observer.follows(Callee(start: start, route: .closure, isHelper: false), from: machine)
            }
            let route: Callee.Route? = wantsWrapped == true ? nil : .closure
            if run(code, by: route, arguments: [block], isTailCall: isTailCall, in: &machine) { return true }
        }
        return !call.isMessage
            && tracer.closures(in: machine).contains { closure in
                run(closure, by: .closure, arguments: [], isTailCall: isTailCall, in: &machine)
            }
    }

    private func run(
        _ closure: Closure, by route: Callee.Route, arguments: [Value], isTailCall: Bool, in machine: inout Machine
    ) -> Bool {
        let frame = closure.isAsync ? allocate(above: Memory.taskFramesStart, in: &machine) : nil
        return run(closure.code, by: route, arguments: arguments, isTailCall: isTailCall, in: &machine) { entered in
            entered[x: SwiftRegister.context] = closure.context
            if let frame { entered[x: SwiftRegister.asyncContext] = frame }
        }
    }

    /// Runs the code in place of the call that was given it.
    private func run(
        _ code: UInt64, by route: Callee.Route?, arguments: [Value], isTailCall: Bool, in machine: inout Machine,
        prepare: (inout Machine) -> Void = { _ in }
    ) -> Bool {
        var entered = machine
        entered.finishCall(returning: .unknown)
        for (register, value) in arguments.enumerated() { entered[x: register] = value }
        prepare(&entered)
        let saved = [machine[x: SwiftRegister.context], machine[x: SwiftRegister.asyncContext]]
        guard enter(code, by: route, isTailCall: isTailCall, savedContexts: saved, in: &entered) else { return false }
        machine = entered
        return true
    }
}

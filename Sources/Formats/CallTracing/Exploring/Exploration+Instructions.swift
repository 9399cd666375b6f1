import ARM64

/// What each instruction does to a path.
extension Exploration {
    func execute(_ instruction: Instruction, in machine: inout Machine) -> Step {
        switch instruction {
        case .transfer(let transfer):
            if let cases = casesOfSwitch(at: transfer, in: machine) { return fork(into: cases, isFreeChoice: false) }
            perform(transfer, in: &machine)
            return .next
        case .select(let selection): return perform(selection, in: &machine)
        case .compareIf(let condition, let comparison, let otherwise):
            return split(&machine, on: condition) { machine, holds in
                if holds { machine.perform(comparison) } else { machine.flags = .exactly(otherwise) }
            }
        case .branch(let target, let test): return branch(to: target, if: test, in: machine)
        case .jump(let target): return jump(to: target, in: &machine)
        case .call(let target): return call(value(of: target, in: machine), isTailCall: false, in: &machine)
        case .leave: return leave(&machine)
        case .trap: return .ended(.trapped)
        default: return applyPlain(instruction, to: &machine) ? .next : .ended(.lost)
        }
    }

    /// Returns false, and does nothing, for an instruction that can lead anywhere but to the next.
    func applyPlain(_ instruction: Instruction, to machine: inout Machine) -> Bool {
        switch instruction {
        case .nothing: break
        case .set(let register, let number): machine[register] = .number(number)
        case .insert(let bits, let register, let shift): machine.insert(bits, into: register, shift: shift)
        case .calculate(let calculation): machine.perform(calculation)
        case .moveBits(let move): machine.perform(move)
        case .transfer(let transfer): perform(transfer, in: &machine)
        case .overwrite(let first, let second):
            machine[first] = .unknown
            machine[second] = .unknown
        case .overwriteWithFlags(let register):
            machine[register] = .unknown
            machine.flags = .unknown()
        case .overwriteVector(let register):
            machine[vector: register] = nil
        case .clearVector(let register):
            machine[vector: register] = Machine.VectorCopy(register: register, low: .number(0), high: .number(0))
        case .select, .compareIf, .branch, .jump, .call, .leave, .trap:
            return false
        }
        return true
    }

    func value(of target: Instruction.Target, in machine: Machine) -> Value {
        switch target {
        case .address(let address): .number(address)
        case .register(let register): machine[register]
        }
    }

    // MARK: Choices

    private func perform(_ selection: Selection, in machine: inout Machine) -> Step {
        let answer = machine.answer(to: selection.condition)
        let ifHolds = machine.outcome(of: selection, holds: true)
        if ifHolds == machine.outcome(of: selection, holds: false) {
            machine[selection.target] = ifHolds
            return .next
        }
        // `cset` turns a condition into a Boolean, which is then no constant of the code's.
        let makesBoolean = selection.first.isZero && selection.second.isZero
        if makesBoolean, answer.value.number == nil {
            machine[selection.target] = answer.value
            return .next
        }
        return split(&machine, on: selection.condition) { machine, holds in
            machine[selection.target] = machine.outcome(of: selection, holds: holds)
        }
    }

    /// Treats an instruction that depends on the flags as a branch with two arms.
    private func split(_ machine: inout Machine, on condition: Condition, _ apply: (inout Machine, Bool) -> Void)
        -> Step
    {
        let answer = machine.answer(to: condition)
        if case .known(let holds) = answer {
            apply(&machine, holds)
            return .next
        }
        noteBranch(on: answer.value.source)
        let arms = [true, false].map { holds in
            var arm = machine
            arm.flags = .answering(condition.question, holds != condition.isNegated)
            apply(&arm, holds)
            arm.address += UInt64(Instruction.size)
            return arm
        }
        return fork(into: arms, isFreeChoice: answer == .either)
    }

    private func branch(to target: UInt64, if test: Instruction.Test, in machine: Machine) -> Step {
        let following = machine.address + UInt64(Instruction.size)
        let answer = machine.answer(to: test)
        var addresses = [target, following]
        if case .known(let isTaken) = answer {
            addresses = [isTaken ? target : following]
        } else if let (object, isTakenIfNull) = machine.nullTest(in: test) {
            noteNullEdge(at: isTakenIfNull ? 0 : 1, for: object)
        }
        noteBranch(on: answer.value.source)
        return fork(into: addresses.map(machine.moved), isFreeChoice: answer == .either)
    }

    private func jump(to target: Instruction.Target, in machine: inout Machine) -> Step {
        let destination = value(of: target, in: machine)
        if let address = destination.number, machine.function.contains(address) {
            return fork(into: [machine.moved(to: address)], isFreeChoice: false)
        }
        if destination.number == nil, !destination.isPointer, isJumpThroughTable(machine) { return .ended(.lost) }
        return call(destination, isTailCall: true, in: &machine)
    }
}

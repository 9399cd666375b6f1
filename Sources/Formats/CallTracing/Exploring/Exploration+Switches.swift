import ARM64
import LoadedCode

/// A `switch` that jumps through a table: it loads an offset by an index, adds that to an address, and jumps there.
extension Exploration {
    /// How many instructions may lie between the check of the index and the load, and between that and the jump.
    private static let reach = 12
    private static let linkRegister = 30
    private static let maxCases: UInt64 = 512
    /// Swift does not check the index of an enumeration, so its table is read until it leads out of the function.
    /// What lies past its end only adds paths, and a handler must then accept on those too.
    private static let maxUncheckedCases: UInt64 = 64

    /// The machine at the start of each case, if this load reads such a table with an index that is not known.
    func casesOfSwitch(at load: Transfer, in machine: Machine) -> [Machine]? {
        guard load.isLoad, case .register(let index, _) = load.offset, machine[index].number == nil,
            machine[load.base].number != nil
        else { return nil }

        let code = tracer.image.code(of: machine.function)
        let checkedCount = checkedCount(before: machine.address, in: code)
        var cases: [Machine] = []
        var seen: Set<UInt64> = []
        for number in 0..<min(checkedCount ?? Self.maxUncheckedCases, Self.maxCases) {
            guard spend(Self.reach), let start = runToCase(number, index: index, from: machine, in: code) else { break }
            if seen.insert(start.address).inserted { cases.append(start) }
        }
        guard !cases.isEmpty else { return nil }
        noteBranch(on: machine[index].source)
        return cases
    }

    /// A tail call loads its target, or restores the link register last. A `switch` works its target out.
    func isJumpThroughTable(_ machine: Machine) -> Bool {
        let code = tracer.image.code(of: machine.function)
        guard case .jump(.register(let register)) = code.instruction(at: machine.address) else { return false }
        for instruction in code.instructions(before: machine.address, count: Self.reach) {
            switch instruction {
            case .calculate(let sum) where sum.target == register: return sum.operation == .add
            case .transfer(let load) where load.isLoad && load.first == register: return false
            case .transfer(let load)
            where load.isLoad && [load.first.index, load.second?.index].contains(Self.linkRegister): return false
            default: continue
            }
        }
        return false
    }

    /// Nil unless a few plain instructions lead to a jump within the function.
    private func runToCase(_ number: UInt64, index: Register, from start: Machine, in code: Code) -> Machine? {
        var machine = start
        machine[index] = .number(number)
        for _ in 0..<Self.reach {
            guard let instruction = code.instruction(at: machine.address) else { return nil }
            if case .jump(.register(let register)) = instruction {
                guard let target = machine[register].number, code.instruction(at: target) != nil else { return nil }
                // Several numbers may share the case.
                if machine[index] == .number(number) { machine[index] = .unknown }
                return machine.moved(to: target)
            }
            guard applyPlain(instruction, to: &machine) else { return nil }
            machine.address += UInt64(Instruction.size)
        }
        return nil
    }

    /// From the `cmp` and the `b.hi` that send other indices to the default.
    private func checkedCount(before address: UInt64, in code: Code) -> UInt64? {
        var followsCheck = false
        for instruction in code.instructions(before: address, count: Self.reach) {
            switch instruction {
            case .branch(_, .flags(let condition)) where condition.question == .higher && !condition.isNegated:
                followsCheck = true
            case .calculate(let comparison) where comparison.setsFlags && followsCheck:
                guard case .constant(let highest) = comparison.right else { return nil }
                return highest &+ 1
            case .jump, .leave, .branch:
                return nil
            default:
                continue
            }
        }
        return nil
    }
}

import ARM64

/// The instructions that touch only registers and flags.
extension Machine {
    /// Swift makes room on the stack for values whose size only the system knows. None that matters is larger.
    private static let assumedDynamicSize: UInt64 = 1024
    /// A mask that only aligns a pointer has all of these bits.
    private static let alignmentMask = ~UInt64(0xFF)

    func value(of operand: Operand) -> Value {
        switch operand {
        case .constant(let number):
            return .number(number)
        case .register(let register, let adjustment):
            let value = self[register]
            if adjustment.changesNothing || value == .either { return value }
            return value.number.map { number in .number(adjustment.applied(to: number, of: register)) }
                ?? .undecided(value, .unknown)
        }
    }

    mutating func insert(_ bits: UInt16, into register: Register, shift: Int) {
        guard let old = self[register].number else { return self[register] = .unknown }
        self[register] = .number(old & ~(UInt64(UInt16.max) << shift) | UInt64(bits) << shift)
    }

    mutating func perform(_ calculation: Calculation) {
        let left = self[calculation.left]
        let right = value(of: calculation.right)
        if let left = left.number, let right = right.number {
            self[calculation.target] = .number(calculation.result(left, right))
            if calculation.setsFlags { flags = .exactly(calculation.flags(left, right)) }
            return
        }

        self[calculation.target] = Self.result(of: calculation.operation, left, right)
        guard calculation.setsFlags else { return }
        let isComparison = calculation.operation == .subtract
        switch isComparison ? Answer(equalityOf: left, right) : Answer(undecided: .undecided(left, right)) {
        case .known(let isEqual): flags = .answering(.equal, isEqual)
        case .either: flags = .either
        case .unknown(let source):
            flags = .unknown(source, isNullTest: isComparison && left.object != nil && right == .number(0))
        }
    }

    mutating func perform(_ move: BitFieldMove) {
        let source = self[move.source]
        let old = move.rest == .kept ? self[move.target] : .number(0)
        guard let source = source.number, let old = old.number else {
            return self[move.target] = .undecided(source, old)
        }
        self[move.target] = .number(move.result(source: source, target: old))
    }

    func outcome(of selection: Selection, holds: Bool) -> Value {
        if holds { return self[selection.first] }
        let second = self[selection.second]
        guard selection.invertsSecond || selection.incrementsSecond else { return second }
        guard var number = second.number else { return .undecided(second, second) }
        if selection.invertsSecond { number = ~number }
        if selection.incrementsSecond { number &+= 1 }
        return .number(number)
    }

    /// For operands that are not both numbers.
    private static func result(of operation: Calculation.Operation, _ left: Value, _ right: Value) -> Value {
        switch (operation, left, right) {
        case (.or, .number(0), let moved), (.add, let moved, .number(0)), (.subtract, let moved, .number(0)):
            moved
        case (.add, .local, .number(let distance)), (.add, .symbol, .number(let distance)),
            (.add, .unknown, .number(let distance)), (.add, .derived, .number(let distance)):
            left.advanced(by: distance)
        case (.add, .number(let offset), _) where Variable.markerOffsets.contains(offset):
            right.advanced(by: offset)
        case (.subtract, .local, .number(let distance)), (.subtract, .symbol, .number(let distance)):
            left.advanced(by: 0 &- distance)
        case (.subtract, .local(let end), .local(let start)):
            .number(end &- start)
        case (.subtract, .local, _) where right != .either:
            left.advanced(by: 0 &- assumedDynamicSize)
        case (.and, .local(let address), .number(let mask)) where mask & alignmentMask == alignmentMask:
            .local(address & mask)
        case (.or, .local(let address), .number(let offset)) where offset & alignmentMask == 0:
            // An addition to an aligned pointer.
            .local(address | offset)
        case (.and, .oneOf, .number(let mask)):
            left.masked(by: mask)
        case (.add, .text, .number):
            // From the header of an array to its characters.
            left
        default:
            .undecided(left, right)
        }
    }
}

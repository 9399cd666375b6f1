/// An arithmetic or logical instruction on a register and an operand. A comparison has the zero register as its target.
package struct Calculation: Equatable, Sendable {
    package enum Operation: Sendable {
        case add, subtract, and, or, exclusiveOr
    }

    package let operation: Operation
    package let target: Register
    package let left: Register
    package let right: Operand
    package let setsFlags: Bool

    package func result(_ left: UInt64, _ right: UInt64) -> UInt64 {
        let wide =
            switch operation {
            case .add: left &+ right
            case .subtract: left &- right
            case .and: left & right
            case .or: left | right
            case .exclusiveOr: left ^ right
            }
        return wide & target.mask
    }

    package func flags(_ left: UInt64, _ right: UInt64) -> Flags {
        let result = result(left, right)
        let signBit: UInt64 = 1 << (target.width - 1)
        var flags: Flags = []
        if result & signBit != 0 { flags.insert(.negative) }
        if result == 0 { flags.insert(.zero) }
        switch operation {
        case .add:
            if result < left & target.mask { flags.insert(.carry) }
            if (left ^ result) & (right ^ result) & signBit != 0 { flags.insert(.overflow) }
        case .subtract:
            if left & target.mask >= right & target.mask { flags.insert(.carry) }
            if (left ^ right) & (left ^ result) & signBit != 0 { flags.insert(.overflow) }
        case .and, .or, .exclusiveOr:
            break
        }
        return flags
    }
}

/// The second input of a calculation, or the offset of a load or a store.
package enum Operand: Equatable, Sendable {
    case constant(UInt64)
    case register(Register, Adjustment = Adjustment())
}

/// The extension, shift or inversion that is applied to a register operand before a calculation.
package struct Adjustment: Equatable, Sendable {
    /// In the order of their encoding.
    enum Shift: Int, Sendable {
        case left, right, signedRight, rotate
    }

    /// How many low bits of the register are used.
    var width = UInt64.bitWidth
    var isSigned = false
    var shift = Shift.left
    var amount = 0
    var inverts = false

    package init() {}

    package var changesNothing: Bool { width == UInt64.bitWidth && amount == 0 && !inverts }

    package func applied(to value: UInt64, of register: Register) -> UInt64 {
        let extended = isSigned ? value.signExtended(from: width) : value & .lowBits(width)
        let shifted =
            switch shift {
            case .left: extended << amount
            case .right: extended >> amount
            case .signedRight: (extended >> amount).signExtended(from: max(register.width - amount, 1))
            case .rotate: extended.rotatedRight(by: amount, width: register.width)
            }
        return inverts ? ~shifted : shifted
    }
}

/// `ubfm`, `sbfm` and `bfm`. Shifts by a constant, and sign and zero extensions, are aliases of these.
package struct BitFieldMove: Equatable, Sendable {
    /// What becomes of the target's other bits. In the order of their encoding.
    package enum Rest: Int, Sendable {
        case signed, kept, cleared
    }

    package let target: Register
    package let source: Register
    package let rest: Rest
    let sourcePosition: Int
    let targetPosition: Int
    let width: Int

    package func result(source value: UInt64, target old: UInt64) -> UInt64 {
        let field = value >> sourcePosition & .lowBits(width)
        switch rest {
        case .signed: return field.signExtended(from: width) << targetPosition
        case .kept: return old & ~(.lowBits(width) << targetPosition) | field << targetPosition
        case .cleared: return field << targetPosition
        }
    }
}

/// What one arm64 instruction does to the general registers, the flags, memory and control flow.
///
/// Only instructions that carry constants and pointers are modelled exactly. For the rest, only the overwritten
/// registers are recorded.
package enum Instruction: Equatable, Sendable {
    /// Every instruction has this many bytes.
    package static let size = 4

    /// An instruction that changes no tracked state, such as a hint.
    case nothing
    case set(Register, to: UInt64)
    /// `movk`.
    case insert(UInt16, into: Register, shift: Int)
    case calculate(Calculation)
    case moveBits(BitFieldMove)
    case select(Selection)
    /// `ccmp`: the comparison sets the flags if the condition holds. If not, the flags become `otherwise`.
    case compareIf(Condition, Calculation, otherwise: Flags)
    case transfer(Transfer)
    /// The registers get unknown values.
    case overwrite(Register, and: Register = .zero)
    case overwriteWithFlags(Register)
    /// Vector arithmetic. The value is the number of the target register.
    case overwriteVector(Int)
    /// `movi` of zero.
    case clearVector(Int)

    case jump(Target)
    case call(Target)
    case branch(to: UInt64, if: Test)
    /// `ret`.
    case leave
    /// `brk`, or a word that is not a valid instruction.
    case trap

    /// Whether the next instruction can run after it.
    package var fallsThrough: Bool {
        switch self {
        case .jump, .leave, .trap: false
        default: true
        }
    }

    package enum Target: Equatable, Sendable {
        case address(UInt64)
        case register(Register)
    }

    /// What a branch depends on.
    package enum Test: Equatable, Sendable {
        case flags(Condition)
        /// Whether the register has none of the bits of the mask.
        case isClear(Register, mask: UInt64)
        case isSet(Register, mask: UInt64)
    }
}

/// `csel` and its variants: the target gets the first register if the condition holds. Otherwise it gets the second,
/// which may be inverted or incremented.
package struct Selection: Equatable, Sendable {
    package let target: Register
    package let condition: Condition
    package let first: Register
    package let second: Register
    package let invertsSecond: Bool
    package let incrementsSecond: Bool
}

/// A load or a store, of one register or of two.
package struct Transfer: Equatable, Sendable {
    package enum Indexing: Sendable {
        /// The base stays as it is.
        case offset
        /// The base moves by the offset, before or after the access.
        case before, after
    }

    package let isLoad: Bool
    /// Whether `first` and `second` are the numbers of vector registers.
    package let isVector: Bool
    package let first: Register
    package var second: Register?
    /// The number of bytes transferred for each register.
    package let size: Int
    package let isSigned: Bool
    package let base: Register
    package let offset: Operand
    package var indexing = Indexing.offset
}

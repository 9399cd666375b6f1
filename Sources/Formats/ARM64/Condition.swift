/// The NZCV condition flags, with the bit values of the immediate in `ccmp`.
package struct Flags: OptionSet, Hashable, Sendable {
    package static let overflow = Flags(rawValue: 1)
    package static let carry = Flags(rawValue: 2)
    package static let zero = Flags(rawValue: 4)
    package static let negative = Flags(rawValue: 8)

    package let rawValue: UInt8

    package init(rawValue: UInt8) {
        self.rawValue = rawValue
    }
}

/// An ARM64 condition code: a test of the flags, or its negation.
package struct Condition: Equatable, Sendable {
    /// In the order of their encoding.
    package enum Question: Int, Sendable {
        case equal, carry, negative, overflow, higher, greaterOrEqual, greater, always
    }

    package let question: Question
    package let isNegated: Bool

    init(code: Int) {
        question = Question(rawValue: code >> 1) ?? .always
        isNegated = code & 1 == 1 && question != .always
    }

    package func holds(for flags: Flags) -> Bool {
        let signsAgree = flags.contains(.negative) == flags.contains(.overflow)
        let answer =
            switch question {
            case .equal: flags.contains(.zero)
            case .carry: flags.contains(.carry)
            case .negative: flags.contains(.negative)
            case .overflow: flags.contains(.overflow)
            case .higher: flags.contains(.carry) && !flags.contains(.zero)
            case .greaterOrEqual: signsAgree
            case .greater: signsAgree && !flags.contains(.zero)
            case .always: true
            }
        return answer != isNegated
    }
}

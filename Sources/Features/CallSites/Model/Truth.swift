/// The result of a test in three-valued logic.
package enum Truth: Comparable, Sendable {
    case no, unknown, yes

    package init(_ holds: Bool) {
        self = holds ? .yes : .no
    }
}

/// The results that a test has for the different values that its arguments can take. It is never empty.
package struct Outcomes: OptionSet, Sendable {
    package static let no = Outcomes(Truth.no)
    package static let unknown = Outcomes(Truth.unknown)
    package static let yes = Outcomes(Truth.yes)

    package let rawValue: UInt8

    package init(rawValue: UInt8) {
        self.rawValue = rawValue
    }

    package init(_ truth: Truth) {
        rawValue = truth == .no ? 1 : truth == .unknown ? 2 : 4
    }

    package var negated: Outcomes {
        intersection(.unknown).union(contains(.no) ? .yes : []).union(contains(.yes) ? .no : [])
    }

    /// The conjunction of each of its results with each of the other's.
    package func and(_ other: Outcomes) -> Outcomes {
        var result = union(other).intersection(.no).union(intersection(other).intersection(.yes))
        if self != .no, other != .no, union(other).contains(.unknown) { result.insert(.unknown) }
        return result
    }

    package func or(_ other: Outcomes) -> Outcomes { negated.and(other.negated).negated }
}

extension Argument {
    /// The results of a test for all its values.
    package func outcomes(_ test: (ArgumentValue) -> Outcomes) -> Outcomes {
        reduce([]) { all, value in all.union(test(value)) }
    }
}

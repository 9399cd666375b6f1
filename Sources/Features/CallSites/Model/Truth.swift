/// The result of a test in three-valued logic.
package enum Truth: Comparable, Sendable {
    case no, unknown, yes

    package init(_ holds: Bool) {
        self = holds ? .yes : .no
    }

    package var negated: Truth {
        switch self {
        case .no: .yes
        case .unknown: .unknown
        case .yes: .no
        }
    }
}

/// The results that a test has for the different values that its arguments can take. It is never empty.
package typealias Outcomes = Set<Truth>

extension Outcomes {
    package func and(_ other: Outcomes) -> Outcomes {
        Set(flatMap { left in other.map { right in Swift.min(left, right) } })
    }
}

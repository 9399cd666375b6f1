import CheckedBytes

/// How much work the reading of one executable may still do. A step is about what one instruction costs to follow.
package final class WorkLimit {
    package private(set) var spent = 0
    private var steps: Int
    private var wasExtended = false

    package init(steps: Int) {
        self.steps = steps
    }

    package var isExceeded: Bool { spent > steps }

    /// Whether any work was cut short.
    package var wasEverExceeded: Bool { isExceeded || wasExtended }

    /// Raises the limit, if need be, so that this many further steps may be taken.
    package func allow(atLeast further: Int) {
        if isExceeded { wasExtended = true }
        steps = max(steps, spent + further)
    }

    /// Returns whether the work may go on.
    @discardableResult package func spend(_ steps: Int) -> Bool {
        spent += steps
        return !isExceeded
    }
}

extension WorkLimit {
    /// For an entry of a table that is kept, such as an import or a method. It bounds the memory too.
    static let stepsPerEntry = 32
}

extension Bytes {
    /// What it costs to hash or to copy them.
    package var stepsToRead: Int { 2 + count / 16 }
}

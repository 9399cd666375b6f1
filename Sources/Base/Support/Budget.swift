import Synchronization

/// A cap on one kind of work. Declare it as a constant beside the code that does the work.
package final class Limit: Sendable {
    let amount: Int
    let amountPerStoredByte: Int
    let message: String

    /// `message` names the limit, as the error of an input that exceeds it.
    package init(_ amount: Int, plusPerStoredByte: Int = 0, _ message: String) {
        self.amount = amount
        self.amountPerStoredByte = plusPerStoredByte
        self.message = message
    }
}

/// What is left of a `Limit`. Several threads may spend from one budget.
///
/// What a file costs must depend on that file alone, so that timing does not decide whether the total is exceeded.
package final class Budget: Sendable {
    private let limit: Limit
    private let left: Atomic<Int>

    package init(_ limit: Limit, storedSize: Int = 0) {
        self.limit = limit
        left = Atomic(limit.amount + limit.amountPerStoredByte * storedSize)
    }

    package static var unlimited: Budget { Budget(Limit(.max, "")) }

    /// Negative once the budget is exceeded.
    package var remaining: Int { left.load(ordering: .relaxed) }
    package var isExceeded: Bool { remaining < 0 }
    package var error: InputError { InputError(limit.message) }

    /// Returns whether the work may go on.
    @discardableResult package func spend(_ amount: Int) -> Bool {
        left.subtract(amount, ordering: .relaxed).newValue >= 0
    }

    /// Like `spend`, but throws if the work may not go on.
    package func charge(_ amount: Int) throws(InputError) {
        guard spend(amount) else { throw error }
    }

    /// Tops the budget up to `amount`, if less is left. Returns how much it added.
    package func refill(to amount: Int) -> Int {
        max(0, amount - left.max(amount, ordering: .relaxed).oldValue)
    }
}

/// The budgets of one input, which the archives inside it share. Limits on single files would multiply with the number
/// of files.
package final class InputBudgets: Sendable {
    private let storedSize: Int
    private let budgets = Mutex([ObjectIdentifier: Budget]())

    /// `storedSize` is the input's size on disk.
    package init(storedSize: Int = 0) {
        self.storedSize = storedSize
    }

    package subscript(limit: Limit) -> Budget {
        budgets.withLock { budgets in
            if let budget = budgets[ObjectIdentifier(limit)] { return budget }
            let budget = Budget(limit, storedSize: storedSize)
            budgets[ObjectIdentifier(limit)] = budget
            return budget
        }
    }
}

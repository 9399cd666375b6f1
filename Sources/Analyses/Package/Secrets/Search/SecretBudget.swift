import Support
import Synchronization

/// How much work the search of one input may take, over all its files and threads.
///
/// What a file costs depends on that file alone, so whether the total passes the limit does not depend on timing.
final class SecretBudget: Sendable {
    /// The raw value is the cost.
    enum Work: Int {
        /// Checking an offset that starts like a secret.
        case looking = 1
        /// Decoding or parsing a key, or recording a token.
        case examining = 5_000
    }

    static let error = InputError(
        "it is over the limit of the search for secrets: 4,000 keys and tokens, or 20,000,000 places that start like one"
    )

    private let left = Atomic(20_000_000)

    var isExceeded: Bool { left.load(ordering: .relaxed) < 0 }

    /// Whether the work may be done.
    func spend(on work: Work) -> Bool {
        left.subtract(work.rawValue, ordering: .relaxed).newValue >= 0
    }
}

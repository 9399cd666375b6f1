import Support
import Synchronization

/// How much work the search of one input may take, over all its files and threads.
///
/// What a file costs depends on that file alone, so whether the total passes a limit does not depend on timing.
final class SearchBudget: Sendable {
    enum Work {
        /// A URL or a host name is examined.
        case examining
        /// A reference is kept that the file did not have yet.
        case keeping
        /// A key or a value of a plist is visited, or a piece of a word is looked up among the entries.
        case glancing
    }

    /// It names all three, since which of them a thread meets first does depend on timing.
    static let error = InputError(
        "it is over a limit of the search: 250,000 URLs and host names examined, 150,000 kept, or 5,000,000 plist "
            + "values and look-ups; --config-only still audits its policy")

    /// A long text counts once more for each this many bytes.
    private static let bytesPerUnit = 128

    private let leftToExamine = Atomic(250_000)
    private let leftToKeep = Atomic(150_000)
    private let leftToGlanceAt = Atomic(5_000_000)
    private let wasExceeded = Atomic(false)

    var isExceeded: Bool { wasExceeded.load(ordering: .relaxed) }

    /// Counts one piece of work on a text of that length.
    func spend(on work: Work, length: Int = 0) {
        spend(1 + length / Self.bytesPerUnit, on: work)
    }

    func spend(_ units: Int, on work: Work) {
        let left =
            switch work {
            case .examining: leftToExamine.subtract(units, ordering: .relaxed).newValue
            case .keeping: leftToKeep.subtract(units, ordering: .relaxed).newValue
            case .glancing: leftToGlanceAt.subtract(units, ordering: .relaxed).newValue
            }
        if left < 0 {
            wasExceeded.store(true, ordering: .relaxed)
        }
    }
}

import Support
import Synchronization

/// How much work following the calls of one input may take, over all its executables and threads.
/// What a file costs depends on that file alone, so whether the total passes the limit does not depend on timing.
final class CallBudget: Sendable {
    static let error = InputError(
        "following its calls is over the limit of 45,000,000 steps; --config-only still audits its policy")

    private let remaining = Atomic(45_000_000)

    var isExceeded: Bool { remaining.load(ordering: .relaxed) < 0 }

    func spend(_ steps: Int) {
        remaining.subtract(steps, ordering: .relaxed)
    }
}

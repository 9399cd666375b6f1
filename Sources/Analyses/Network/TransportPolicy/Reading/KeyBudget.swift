import Plist
import Support

/// Limits the number of ATS keys in one input, across all its plists and every pass over them.
///
/// An ATS key costs far more than any other plist value, since it may become a finding, a table row and part of a
/// suggestion. A binary plist of one kilobyte can repeat a key half a million times.
package struct KeyBudget: Sendable {
    static let error = InputError("the input is over the limit of 50,000 ATS keys in all")

    /// A key costs one extra unit for every this many bytes in its key path.
    private static let bytesPerUnit = 256
    /// The overhead charged for each key in the path, on top of its own length.
    private static let bytesPerStep = 32

    private var remaining: Int

    /// For a plist that the tool wrote itself.
    package static let unlimited = KeyBudget(keys: .max)
    static let ofInput = KeyBudget(keys: 50_000)

    private init(keys: Int) {
        remaining = keys
    }

    var isExceeded: Bool { remaining < 0 }

    mutating func spend(on location: KeyLocation) {
        let bytes = location.steps.reduce(0) { sum, step in sum + Self.bytesPerStep + step.key.utf8.count }
        remaining -= 1 + bytes / Self.bytesPerUnit
    }
}

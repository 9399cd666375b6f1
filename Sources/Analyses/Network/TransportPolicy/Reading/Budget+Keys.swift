import Plist
import Support

extension Limit {
    /// An ATS key costs far more than any other plist value, since it may become a finding, a table row and part of a
    /// suggestion. A binary plist of one kilobyte can repeat a key half a million times.
    static let atsKeys = Limit(50_000, "the input is over the limit of 50,000 ATS keys in all")
}

extension Budget {
    /// A key costs one extra unit for every this many bytes in its key path.
    private static let bytesPerUnit = 256
    /// The overhead charged for each key in the path, on top of its own length.
    private static let bytesPerStep = 32

    func spend(on location: KeyLocation) {
        let bytes = location.steps.reduce(0) { sum, step in sum + Self.bytesPerStep + step.key.utf8.count }
        spend(1 + bytes / Self.bytesPerUnit)
    }
}

import Support

extension Limit {
    static let search = Limit(
        10_000_000,
        "it is over the limit of the search: about 300,000 URLs and host names, 150,000 distinct ones, or 5,000,000 "
            + "plist values and look-ups; --config-only still audits its policy")
}

extension Budget {
    enum SearchWork {
        /// A URL or a host name is examined.
        case examining
        /// A reference is kept that the file did not have yet.
        case keeping
        /// A key or a value of a plist is visited, or a piece of a word is looked up among the entries.
        case glancing
    }

    /// A long text counts once more for each this many bytes.
    private static let bytesPerUnit = 128

    /// Counts one piece of work on a text of that length.
    func spend(on work: SearchWork, length: Int = 0) {
        spend(1 + length / Self.bytesPerUnit, on: work)
    }

    func spend(_ units: Int, on work: SearchWork) {
        spend(units * (work == .glancing ? 2 : 32))
    }
}

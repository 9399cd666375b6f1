import Hosts

extension ExceptionTable {
    /// What the table holds for one host.
    package struct Lookup: Sendable {
        /// The entries that may decide, nearest first, up to the first that surely matches.
        package let matches: [Match]
        /// False if no entry surely matches, so that the global keys may still decide.
        package let isSettled: Bool

        static let noMatch = Lookup(matches: [], isSettled: false)
    }

    /// An entry that matches a host, or may.
    package struct Match: Sendable {
        package let entry: ExceptionEntry
        /// How many labels the host has below the entry's name.
        package let depth: Int
        /// Whether the entry is Apple's, and not the app's.
        package let isBuiltIn: Bool

        /// Why the entry may not match after all.
        var uncertainty: Uncertainty? {
            if entry.pattern.isVariable {
                return .keyIsBuildVariable(entry: entry.key)
            }
            if entry.pattern.isUncertain {
                return .keyIsNotLowerCaseASCII(entry: entry.key)
            }
            if depth > 0, entry.subdomains?.isCertain == false {
                return .subdomainsIsNoBoolean(entry: entry.key)
            }
            return nil
        }

        /// Whether nothing farther away can decide. A build variable matches the host that it stands for.
        var settlesLookup: Bool { uncertainty == nil || entry.pattern.isVariable }
    }
}

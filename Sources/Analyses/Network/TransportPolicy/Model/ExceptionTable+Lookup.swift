import Hosts

extension ExceptionTable {
    /// The result of looking up one host.
    package struct Lookup: Sendable {
        /// The domain exceptions that may apply, most specific first, up to the first that is certain to match.
        package let matches: [Match]
        /// False if no exception is certain to match, so that the global keys may still apply.
        package let isSettled: Bool

        static let noMatch = Lookup(matches: [], isSettled: false)
    }

    /// A domain exception that matches a host, or may match it.
    package struct Match: Sendable {
        package let entry: ExceptionEntry
        /// How many labels the host has below the exception's domain.
        package let depth: Int
        /// Whether the exception is one of Apple's built-in ones rather than the app's.
        package let isBuiltIn: Bool

        /// Why the exception may not match after all.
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

        /// Whether this match rules out less specific exceptions. A build variable is assumed to match once expanded.
        var settlesLookup: Bool { uncertainty == nil || entry.pattern.isVariable }
    }
}

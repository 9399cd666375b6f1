import Symbols

/// Asks for the calls of one API. The extractor does not know why; it only asks whether to look further.
package struct CallQuery: Sendable {
    package enum Extent: Comparable, Sendable {
        /// Only read the arguments where a call's result reaches another query.
        case origin
        /// Find the functions that call it, and trace none.
        case location
        case arguments
    }

    package let api: API
    package let extent: Extent
    /// The keys of an `API.dictionaryEntry`, the parts of an `API.string`, or the selectors of an `API.method`.
    package var keys: [String] = []
    /// The indexes of the arguments to find out. Nil stands for all.
    package var wanted: [Int]?
    /// Whether a call with these arguments is of interest. While that is unknown, the wanted arguments are followed
    /// into callees, variables and callers.
    package var test: @Sendable ([Argument]) -> Outcomes = { _ in [.unknown] }
    /// Patterns of the names of functions whose own calls need no trace.
    package var exceptedFunctions: [String] = []
    /// Whether to find out which functions lead to the calls.
    package var wantsAncestors = false
    /// Whether to look for the calls in a file with these symbols.
    package var appliesTo: @Sendable (FileSymbols) -> Bool = { _ in true }

    package init(_ api: API, extent: Extent = .arguments) {
        self.api = api
        self.extent = extent
    }
}

/// What a dSYM says about a place in an executable.
package struct SourcePlace: Sendable {
    package let function: String?
    /// A `.line`, relative to the working directory if the file is under it, and else with only the file's name.
    package var line: Location?

    package init(function: String?) {
        self.function = function
    }
}

/// One way in which a call is reached: its arguments on some paths through a function.
package struct Invocation: Sendable {
    /// The instruction that calls the API. It is in another function if this one is a caller of that.
    package let site: UInt64
    /// The instruction of this function that leads there.
    package let address: UInt64
    /// One for each parameter of the API's signature.
    package let arguments: [Argument]
    /// Whether the function can also end without this call, or may undo it.
    package let isConditional: Bool
    /// Whether a later call always replaces this setting before anything uses it.
    package let isOverwritten: Bool
    /// Whether the function's callers were traced to learn more about it.
    package let dependsOnCallers: Bool
}

/// The calls of one API that one function makes, directly or through the functions that it calls.
package struct FunctionCalls: Sendable {
    package let api: API
    /// The symbol or the selector, as people read it.
    package let name: String
    /// Nil where the executable has no name for the function.
    package let function: String?
    package let functionStart: UInt64
    package let invocations: [Invocation]
    /// Whether each path through the function makes one of these calls.
    package let isAlwaysCalled: Bool
    /// The same calls as each caller of the function makes them, with the arguments that it supplies.
    package internal(set) var callers: [FunctionCalls]
    /// Whether the function may also be called from code that was not traced.
    package let hasUnknownCallers: Bool
    /// The nearest functions that lead to this one, if a query asked for them.
    package internal(set) var ancestors: [Ancestor] = []
    /// Whether it is a method that nothing can call, as most of a pasted utility class is.
    package internal(set) var isUnused = false

    package struct Ancestor: Sendable {
        package let name: String?
        package let start: UInt64
    }

    /// The name that evidence gives the API.
    package var shownName: String { api.hasOwnName && api != .dictionaryEntry && api != .method ? api.name : name }
}

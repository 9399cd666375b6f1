/// Gives a trace its purpose. The tracer itself knows only the languages' runtimes.
package protocol TraceObserver: AnyObject {
    /// Called for each call that is not entered directly, before the tracer applies its effects.
    func respond(to call: Call, in machine: inout Machine) -> Response

    /// Whether to continue in a function of the image, instead of treating the call as opaque.
    func follows(_ callee: Callee, from machine: Machine) -> Bool

    /// Whether `follows` is also asked about the closures that an opaque call receives, which takes time.
    var followsClosures: Bool { get }

    /// What a check of the system's version, such as `#available`, gives.
    var resultOfSystemCheck: Value { get }

    /// Called when a call puts an entry in a dictionary. `key` is a string or an imported constant.
    func didSet(_ key: Value, to value: Value, in dictionary: Value, by call: Call, in machine: Machine)

    /// Called for each store outside the path's own memory.
    func didStore(_ value: Value, at pointer: Value, size: Int, node: Int, in machine: Machine)

    /// Called when the traced function returns. The result is in the machine.
    func didReturn(node: Int, in machine: Machine)
}

extension TraceObserver {
    package var followsClosures: Bool { false }
    package var resultOfSystemCheck: Value { .unknown }
    package func follows(_ callee: Callee, from machine: Machine) -> Bool { callee.isHelper && callee.route == .direct }
    package func didSet(_ key: Value, to value: Value, in dictionary: Value, by call: Call, in machine: Machine) {}
    package func didStore(_ value: Value, at pointer: Value, size: Int, node: Int, in machine: Machine) {}
    package func didReturn(node: Int, in machine: Machine) {}
}

/// A function of the image that a call may run.
package struct Callee {
    package enum Route: Equatable {
        /// The call names it, or the system surely runs it, as with the block of `dispatch_async`.
        case direct
        /// It implements the message. `isOnly` if no other method of the image could run instead.
        case message(isOnly: Bool, isReceiverKnown: Bool)
        /// It is a block or a closure that the call receives, and may or may not run.
        case closure
    }

    package let start: UInt64
    package let route: Route
    /// Whether it is small enough to be a getter, a thunk or a piece that the compiler outlined.
    package let isHelper: Bool
}

/// What an observer makes of a call.
package enum Response {
    /// The tracer treats it like any other call.
    case unremarkable
    /// The same, and the `CallResult` carries this number.
    case annotates(Int)
    /// It changes nothing, and returns this value.
    case returns(Value)
    /// The observer needs no more of this path.
    case endsPath
}

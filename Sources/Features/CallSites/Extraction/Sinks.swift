import CallTracing
import CheckedBytes

/// What a trace saw at a sink on one path.
struct SinkEvent<Payload: Hashable> {
    /// What a setter sets, and to what.
    struct Setting {
        let object: Value
        let key: [Argument]
        let value: [Argument]
        var isDictionaryEntry = false
    }

    /// Tells the sinks of one search apart.
    let sink: Int
    let name: Bytes
    let payload: Payload
    /// What to analyse in order to learn more about the payload.
    var dependencies: [Dependency] = []
    /// Whether it matters if the event is behind a condition that a caller decides.
    var needsCondition = false
    var setting: Setting?
}

/// The points at which a `SinkSearch` collects values: the calls of some APIs, or the stores to a variable.
protocol Sinks {
    associatedtype Payload: Hashable
    typealias Event = SinkEvent<Payload>

    var mode: Tracer.Mode { get }

    func events(at call: Call, in machine: Machine) -> [Event]
    func events(setting key: Value, to value: Value, in dictionary: Value, by call: Call, in machine: Machine)
        -> [Event]
    func events(storing value: Value, at pointer: Value, size: Int, in machine: Machine) -> [Event]

    /// Whether a function of the image must be followed from this state, since it may reach a sink with these arguments.
    func needsCallee(from machine: Machine) -> Bool
}

extension Sinks {
    var mode: Tracer.Mode { .values }

    func events(setting key: Value, to value: Value, in dictionary: Value, by call: Call, in machine: Machine)
        -> [Event]
    { [] }
    func events(storing value: Value, at pointer: Value, size: Int, in machine: Machine) -> [Event] { [] }
    func needsCallee(from machine: Machine) -> Bool { false }
}

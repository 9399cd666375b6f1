import CallTracing

/// What must be analysed before an unknown value can become known.
enum Dependency: Hashable {
    /// It is a parameter, or is computed from one.
    case parameter
    /// It is loaded through a parameter, as a structure's field or a closure's capture is.
    case memoryOfCaller
    /// It is the result of this function of the image.
    case callee(UInt64)
    case variable(Variable)

    var isOnCallers: Bool { self == .parameter || self == .memoryOfCaller }
}

extension Tracer {
    func dependencies(of value: Value) -> [Dependency] {
        members(of: value).compactMap(\.source).flatMap(dependencies(ofObject:))
    }

    func dependencies(ofObject object: AbstractObject.ID) -> [Dependency] {
        switch self[object] {
        case .parameter, .receiver:
            return [.parameter]
        case .variable(let variable, _):
            return [.variable(variable)]
        case .field(let base):
            return dependencies(ofObject: base).map { dependency in
                dependency == .parameter ? .memoryOfCaller : dependency
            }
        case .copy(let base):
            return dependencies(ofObject: base)
        case .result(let result):
            return result.target.map { target in [.callee(target)] } ?? []
        case .anonymous, .constant, .witnessTable, .witness:
            return []
        }
    }
}

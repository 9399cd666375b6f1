import CallTracing

/// What must be analysed before an unknown value can become known.
enum Dependency: Hashable {
    /// It comes from a parameter.
    case callers
    /// It is the result of this function of the image.
    case callee(UInt64)
    case variable(Variable)
}

extension Tracer {
    func dependencies(of value: Value) -> [Dependency] {
        members(of: value).compactMap(\.source).flatMap(dependencies(ofObject:))
    }

    func dependencies(ofObject object: AbstractObject.ID) -> [Dependency] {
        switch self[object] {
        case .parameter, .receiver:
            return [.callers]
        case .variable(let variable, _):
            return [.variable(variable)]
        case .field(let base), .copy(let base):
            return dependencies(ofObject: base)
        case .result(let result):
            return result.target.map { target in [.callee(target)] } ?? []
        case .anonymous, .constant:
            return []
        }
    }
}

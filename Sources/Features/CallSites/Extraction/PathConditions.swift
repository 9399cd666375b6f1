import CallTracing
import LoadedCode
import Support

/// Tells whether a call is behind a condition.
struct PathConditions {
    private static let maxReceivers = 4

    let graph: FlowGraph
    let tracer: Tracer

    /// Whether each path reaches one of the nodes. If the call configures an object, a check that the object is not nil
    /// is no condition. With `fromCreation`, neither is one that also guards the object's creation, as in a lazy getter.
    func alwaysReaches(_ nodes: Set<Int>, configuring object: Value?, fromCreation: Bool) -> Bool {
        guard tracer.image.work.spend(graph.nodes.count) else { return false }
        let owners = object?.object.map(owners) ?? []
        if graph.alwaysReaches(nodes, ignoringTraps: true, nonNull: Set(owners)) { return true }
        guard fromCreation, let creation = owners.lazy.compactMap({ owner in graph.creationNodes[owner] }).first else {
            return false
        }
        return graph.alwaysReaches(nodes, from: creation, ignoringTraps: true, nonNull: Set(owners))
    }

    /// The object, and those that it was got from, as `manager` in `manager.securityPolicy`.
    private func owners(of object: AbstractObject.ID) -> [AbstractObject.ID] {
        let all = sequence(first: object) { inner in
            guard case .result(let result) = tracer[inner] else { return nil }
            return result.receiver.object
        }
        return Array(all.prefix(Self.maxReceivers))
    }
}

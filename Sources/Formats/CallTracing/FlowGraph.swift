/// The paths through one traced function. A node is a run of instructions with one abstract state, so one instruction
/// can belong to several nodes.
package struct FlowGraph {
    /// Why a path stops.
    package enum End {
        case returned
        case endedByObserver
        case trapped
        /// It jumps to an unknown address, or the limit on work was reached first.
        case lost
    }

    package struct Node {
        var isPending = true
        package internal(set) var successors: [Int] = []
        /// Whether the branch is on `Value.either`, so that one successor that reaches a goal is enough.
        var isFreeChoice = false
        /// The position in `successors` of the edge that is taken only if the object is nil.
        var nullEdge: (position: Int, object: AbstractObject.ID)?
        /// It counts only where there is no successor.
        package internal(set) var end = End.lost
    }

    /// The first is the function's start.
    package internal(set) var nodes: [Node] = []
    /// False if the limit on work stopped the trace.
    package internal(set) var isComplete = true
    /// Whether some traced function has a `@catch`. The graph lacks the edges that lead there.
    package internal(set) var catchesExceptions = false
    /// The abstract objects on which the undecided branches depend.
    package internal(set) var branchSources: Set<AbstractObject.ID> = []
    /// The nodes in which each new object is made.
    package internal(set) var creationNodes: [AbstractObject.ID: [Int]] = [:]

    package func hasPath(that end: End) -> Bool {
        nodes.contains { node in node.successors.isEmpty && node.end == end }
    }

    /// Whether every path from the starts reaches one of the goals, whichever way each undecided branch goes.
    /// With `ignoringTraps`, a path that crashes first does not count. Nor does one on which a `nonNull` object is nil.
    package func alwaysReaches(
        _ goals: Set<Int>, from starts: [Int] = [0], ignoringTraps: Bool, nonNull: Set<AbstractObject.ID> = []
    ) -> Bool {
        guard !goals.isEmpty else { return false }
        var predecessors = [[Int]](repeating: [], count: nodes.count)
        // How many more successors must turn out to avoid the goals before the node does.
        var remaining = [Int](repeating: 1, count: nodes.count)
        var avoiding: [Int] = []

        for (index, node) in nodes.enumerated() where !goals.contains(index) {
            let excluded = node.nullEdge.flatMap { edge in nonNull.contains(edge.object) ? edge.position : nil }
            for (position, successor) in node.successors.enumerated() where position != excluded {
                predecessors[successor].append(index)
            }
            if node.isFreeChoice { remaining[index] = node.successors.count }
            if node.successors.isEmpty, node.end != .trapped || !ignoringTraps { avoiding.append(index) }
        }
        while let index = avoiding.popLast() {
            if starts.contains(index) { return false }
            for predecessor in predecessors[index] {
                remaining[predecessor] -= 1
                if remaining[predecessor] == 0 { avoiding.append(predecessor) }
            }
        }
        return true
    }
}

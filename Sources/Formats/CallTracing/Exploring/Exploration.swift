import ARM64
import LoadedCode
import Support

/// One trace: a worklist algorithm over abstract states. It is path-sensitive, so that a selector stays with its
/// argument, until too many paths meet at one instruction. Further paths are joined into one state, which can only
/// move up the lattice, and so every loop reaches a fixed point.
final class Exploration {
    /// An instruction, with the calls that led to it.
    private struct Place: Hashable {
        let address: UInt64
        let frames: [Machine.Frame]
    }

    struct Allocation: Hashable {
        let site: UInt64
        let context: UInt64
        let region: UInt64
    }

    /// What follows an instruction.
    enum Step {
        case next
        /// The machine stands at another address.
        case moved
        /// The paths that go on have been added to the graph.
        case forked
        case ended(FlowGraph.End)
    }

    static let maxAllocations = 1 << 15
    private static let separatePaths = 6
    /// What a node costs beside its instructions, and for how many cells of memory it costs one step more.
    private static let stepsPerNode = 12
    private static let cellsPerStep = 4

    let tracer: Tracer
    let observer: any TraceObserver
    /// The node that is being interpreted.
    private(set) var node = 0
    /// The address that is made up for each allocation.
    var allocations: [Allocation: UInt64] = [:]
    private(set) lazy var hasDictionaryLiterals = !tracer.image.space.regions(
        named: LoadedImage.DictionaryLiteral.section
    ).isEmpty
    /// The latest stores of the node, in which to look for the halves of a string.
    var recentStores: [Store] = []

    private var graph = FlowGraph()
    /// The state at the start of each node.
    private var states: [Machine] = []
    private var nodesByPlace: [Place: [Int]] = [:]
    /// The next is last. Earlier addresses go first, so that paths have met before the code behind them is read.
    private var pending: [Int] = []
    private var outlines: [Range<UInt64>: Outline] = [:]
    private var steps = 0
    private let limits: Tracer.Limits

    init(tracer: Tracer, observer: any TraceObserver, limits: Tracer.Limits) {
        self.limits = limits
        self.tracer = tracer
        self.observer = observer
    }

    func run(from start: Machine) -> FlowGraph {
        _ = node(for: start)
        noteHandlersOfExceptions(in: start.function)
        // The catch blocks have no edge into them, since the state at the throw is not known.
        if graph.catchesExceptions {
            let code = tracer.image.code(of: start.function)
            let afresh = Machine(atStartOf: start.function)
            for address in outline(of: code).orphans where graph.isComplete { _ = node(for: afresh.moved(to: address)) }
        }
        while graph.isComplete, let next = pending.popLast() {
            node = next
            graph.nodes[next].isPending = false
            runNode()
        }
        return graph
    }

    /// Returns whether the work may go on.
    @discardableResult func spend(_ count: Int) -> Bool {
        steps += count
        if !tracer.image.work.spend(count) || steps > limits.steps { graph.isComplete = false }
        return graph.isComplete
    }

    func outline(of code: Code) -> Outline {
        if let known = outlines[code.function] { return known }
        // A function that is too long to afford is outlined as an empty one.
        let affordable = spend(code.function.count / Instruction.size) ? code : tracer.image.code(of: 0..<0)
        let outline = Outline(of: affordable, catchStubs: tracer.callees.catchStubs)
        outlines[code.function] = outline
        return outline
    }

    func noteHandlersOfExceptions(in function: Range<UInt64>) {
        guard !tracer.callees.catchStubs.isEmpty, outline(of: tracer.image.code(of: function)).catchesExceptions else {
            return
        }
        graph.catchesExceptions = true
    }

    func noteCreation(of object: AbstractObject.ID) {
        graph.creationNodes[object, default: []].append(node)
    }

    func noteBranch(on source: AbstractObject.ID?) {
        if let source { graph.branchSources.insert(source) }
    }

    func noteNullEdge(at position: Int, for object: AbstractObject.ID) {
        graph.nodes[node].nullEdge = (position, object)
    }

    /// Ends the node with a choice among these states.
    func fork(into machines: [Machine], isFreeChoice: Bool) -> Step {
        for machine in machines where graph.isComplete {
            let successor = node(for: machine)
            graph.nodes[node].successors.append(successor)
        }
        graph.nodes[node].isFreeChoice = isFreeChoice
        // Without all of its successors, a node would look more certain than it is.
        if !graph.isComplete { graph.nodes[node].successors = [] }
        return .forked
    }

    private func runNode() {
        var machine = states[node]
        var code = tracer.image.code(of: machine.function)
        recentStores.removeAll(keepingCapacity: true)
        while spend(1) {
            // Code runs past the end of its function only after a call that does not return.
            guard let instruction = code.instruction(at: machine.address) else { return end(.trapped) }
            switch execute(instruction, in: &machine) {
            case .next:
                machine.address += UInt64(Instruction.size)
            case .moved:
                if machine.function != code.function { code = tracer.image.code(of: machine.function) }
            case .forked:
                return
            case .ended(let reason):
                return end(reason)
            }
        }
    }

    private func end(_ reason: FlowGraph.End) {
        graph.nodes[node].end = reason
    }

    /// The node that goes on from this state: an equal one, a new one, or the one that the remaining paths share.
    private func node(for machine: Machine) -> Int {
        let place = Place(address: machine.address, frames: machine.frames)
        let earlier = nodesByPlace[place, default: []]
        spend(Self.stepsPerNode + machine.memory.count / Self.cellsPerStep)
        if let equal = earlier.first(where: { index in states[index] == machine }) { return equal }
        let separatePaths = steps < limits.stepsWithSeparatePaths ? Self.separatePaths : 0
        guard earlier.count > separatePaths, let shared = earlier.last else {
            return addNode(for: machine, at: place, after: earlier)
        }

        var merged = states[shared]
        merged.join(with: machine, in: &tracer.sets)
        spend(machine.memory.count)
        if merged == states[shared] { return shared }
        guard graph.nodes[shared].isPending else { return addNode(for: merged, at: place, after: earlier.dropLast()) }
        states[shared] = merged
        return shared
    }

    private func addNode(for machine: Machine, at place: Place, after others: [Int]) -> Int {
        let index = states.count
        states.append(machine)
        graph.nodes.append(FlowGraph.Node())
        nodesByPlace[place] = others + [index]

        let position = pending.partitionPoint { other in states[other].precedes(machine) }
        pending.insert(index, at: position)
        spend(pending.count / Self.stepsPerNode / Self.stepsPerNode)
        return index
    }
}

extension Machine {
    /// By the place in the traced function, and then by that in each function that it calls.
    fileprivate func precedes(_ other: Machine) -> Bool {
        for depth in 0...min(frames.count, other.frames.count) {
            let own = depth < frames.count ? frames[depth].site : address
            let theirs = depth < other.frames.count ? other.frames[depth].site : other.address
            if own != theirs { return own < theirs }
        }
        return false
    }
}

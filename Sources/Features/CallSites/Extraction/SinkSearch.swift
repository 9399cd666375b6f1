import CallTracing
import CheckedBytes
import LoadedCode
import Support

/// A demand-driven interprocedural analysis. It traces the functions that reach a sink, and looks further only for
/// the values that are still unknown there:
///
/// - For the result of a function of the image, it traces again and goes into that function.
/// - For a global or an instance variable, it finds every store to it, and traces again if they all agree.
/// - For a parameter, it traces each caller, and goes down into the function from there.
final class SinkSearch<Watched: Sinks> {
    typealias Hits = [Hit<Watched.Payload>]

    /// What a trace goes into, and what it knows.
    private struct Plan: Equatable {
        var followed: Set<UInt64> = []
        var variables: [Variable: Value] = [:]
        /// How many callers lie between this function and the sink.
        var level = 0
    }

    /// A class, since an image can have tens of thousands, which are looked up often.
    final class Trace {
        let function: Range<UInt64>
        let hits: Hits
        let entered: Set<UInt64>
        let unresolvedSelectors: Set<UInt64>
        let keysRead: Set<Bytes>
        let isComplete: Bool
        /// Whether some path jumps to an unknown address, so that code behind it was not seen.
        let hasLostPath: Bool

        init(of function: Range<UInt64>, graph: FlowGraph, recorder: SinkRecorder<Watched>) {
            self.function = function
            hits = recorder.hits(in: graph)
            entered = recorder.entered
            unresolvedSelectors = recorder.unresolvedSelectors
            keysRead = recorder.keysRead
            isComplete = graph.isComplete
            hasLostPath = graph.hasPath(that: .lost)
        }
    }

    private static var maxCallerLevels: Int { 3 }
    /// Callers seldom decide a condition, or what a function loads through a pointer. So for those only a function up to
    /// this size is followed, and for memory only to its direct callers.
    private static var maxSizeForWeakLeads: Int { 160 * 4 }
    /// A caller that takes more steps only leaves the value unknown.
    private static var limitsForCaller: Tracer.Limits { .init(steps: 160_000, stepsWithSeparatePaths: 8000) }
    private static var limitsForRoot: Tracer.Limits { .init(stepsWithSeparatePaths: 12_000) }
    private static var maxCallers: Int { 256 }
    private static var maxRefinements: Int { 8 }
    private static var maxFollowed: Int { 64 }
    /// Thunks and closures do not count as levels, so this bounds the chains that they make.
    private static var maxRounds: Int { 24 }

    /// The latest trace of each function, by its start.
    private(set) var traces: [UInt64: Trace] = [:]
    private var roots: [Range<UInt64>] = []
    /// The functions all of whose callers were traced.
    private var expanded: Set<UInt64> = []
    private var plans: [UInt64: Plan] = [:]

    private let sinks: Watched
    private let context: ImageContext

    init(for sinks: Watched, in context: ImageContext) {
        self.sinks = sinks
        self.context = context
    }

    func run(from roots: [Range<UInt64>]) {
        self.roots = roots
        var pending = roots
        for _ in 0..<Self.maxRounds where !pending.isEmpty {
            var next: [Range<UInt64>] = []
            for function in pending where !context.image.work.isExceeded {
                let trace = refinedTrace(of: function)
                // If going into a callee was too much, the earlier trace still holds.
                guard trace.isComplete || traces[function.lowerBound] == nil else { continue }
                traces[function.lowerBound] = trace
                next += scheduleCallers(of: trace)
            }
            pending = next.uniqued()
        }
    }

    /// The functions that may reach a sink, and were too large to follow. A caller that is only leaves values unknown.
    var unfollowedRoots: [UInt64] { roots.map(\.lowerBound).filter { start in traces[start]?.isComplete == false } }

    /// Whether the function may also be called from code whose trace did not go into it.
    func hasUnknownCallers(_ function: Range<UInt64>) -> Bool {
        guard expanded.contains(function.lowerBound) else { return true }
        let callers = context.callers.callers(of: function)
        let callerTraces = callers.functions.map { caller in traces[caller.lowerBound] }
        let areAllSeen = callerTraces.allSatisfy { trace in
            guard let trace, trace.isComplete, !trace.hasLostPath else { return false }
            let isSender = callers.senders.contains(trace.function.lowerBound)
            let isUnresolved = !trace.unresolvedSelectors.isDisjoint(with: callers.selectors)
            return trace.entered.contains(function.lowerBound) || (isSender && !isUnresolved)
        }
        return !areAllSeen || !callerTraces.contains { trace in trace?.entered.contains(function.lowerBound) == true }
            || context.callers.isOpen(function)
    }

    private func refinedTrace(of function: Range<UInt64>) -> Trace {
        var plan = plans[function.lowerBound] ?? Plan()
        var trace = trace(function, by: plan)
        for _ in 0..<Self.maxRefinements where trace.isComplete {
            let refined = refining(plan, for: trace.hits)
            guard refined != plan else { break }
            let next = self.trace(function, by: refined)
            guard next.isComplete else { break }
            (plan, trace) = (refined, next)
        }
        plans[function.lowerBound] = plan
        return trace
    }

    private func refining(_ plan: Plan, for hits: Hits) -> Plan {
        var refined = plan
        for dependency in hits.filter({ hit in !hit.isOverwritten }).flatMap(\.event.dependencies).uniqued() {
            switch dependency {
            case .callee(let start) where refined.followed.count < Self.maxFollowed:
                refined.followed.insert(start)
            case .variable(let variable):
                if let value = context.variables.value(of: variable) { refined.variables[variable] = value }
            case .callee, .parameter, .memoryOfCaller:
                break
            }
        }
        return refined
    }

    private func trace(_ function: Range<UInt64>, by plan: Plan) -> Trace {
        let recorder = SinkRecorder(sinks, watched: context.watched, reader: context.reader, following: plan.followed)
        let graph = context.tracer.trace(
            function, mode: sinks.mode, knownVariables: plan.variables,
            limits: plan.level > 0 ? Self.limitsForCaller : Self.limitsForRoot, observer: recorder)
        return Trace(of: function, graph: graph, recorder: recorder)
    }

    /// Returns the callers that must be traced, or traced again.
    private func scheduleCallers(of trace: Trace) -> [Range<UInt64>] {
        let start = trace.function.lowerBound
        guard !trace.hits.isEmpty, let plan = plans[start] else { return [] }
        let isOutlined = context.callers.isOutlined(trace.function)
        let open = trace.hits.filter { hit in isOutlined || hit.dependsOnCallers }
        guard !open.isEmpty else { return [] }

        let callers = context.callers.callers(of: trace.function)
        let isThunk = trace.function.count <= Tracer.helperSize && context.image.name(ofFunctionAt: start) == nil
        let isPartOfCaller = isOutlined || isThunk || callers.isClosure || context.image.isClosure(trace.function)
        let level = plan.level + (isPartOfCaller ? 0 : 1)
        let dependencies = open.flatMap(\.event.dependencies)
        if !isPartOfCaller, !dependencies.contains(.parameter) {
            guard trace.function.count <= Self.maxSizeForWeakLeads,
                level == 1 || !dependencies.contains(.memoryOfCaller)
            else { return [] }
        }
        guard level <= Self.maxCallerLevels, callers.functions.count <= Self.maxCallers || isOutlined else { return [] }
        expanded.insert(start)

        return callers.functions.filter { caller in
            let earlier = plans[caller.lowerBound]
            var next = earlier ?? Plan(level: level)
            next.followed.formUnion(plan.followed.union(open.flatMap(\.chain)))
            next.followed.remove(caller.lowerBound)
            next.variables.merge(plan.variables) { own, _ in own }
            next.level = min(next.level, level)
            plans[caller.lowerBound] = next
            return next != earlier
        }
    }
}

extension LoadedImage {
    /// Swift calls a closure that does not escape directly, so only its symbol tells it from a function.
    fileprivate func isClosure(_ function: Range<UInt64>) -> Bool {
        name(ofFunctionAt: function.lowerBound)?.hasPrefix("closure in ") == true
    }
}

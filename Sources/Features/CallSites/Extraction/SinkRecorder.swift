import CallTracing
import CheckedBytes
import LoadedCode
import Support

/// One event, merged over the paths on which it happens with the same payload.
struct Hit<Payload: Hashable> {
    let event: SinkEvent<Payload>
    /// The instruction at the sink, and the one of the traced function that leads there.
    let site: UInt64
    let address: UInt64
    /// The starts of the functions on the way, from the traced one down to the one that holds the site.
    let chain: [UInt64]
    var isConditional = false
    var isOverwritten = false
    /// Whether each path through the traced function reaches this sink through this chain, with whatever payload.
    var isAlwaysReached = false
    var dependsOnCallers = false
}

/// Observes one trace for a `SinkSearch`.
final class SinkRecorder<Watched: Sinks>: TraceObserver {
    typealias Event = SinkEvent<Watched.Payload>

    private struct Key: Hashable {
        let sink: Int
        let name: Bytes
        let site: UInt64
        let address: UInt64
        let chain: [UInt64]
        let payload: Watched.Payload
    }

    private struct Occurrence {
        let event: Event
        let key: Key
        let node: Int
    }

    /// An occurrence is kept, and becomes strings later.
    private static var stepsPerEvent: Int { 24 }

    /// The functions that the trace went into.
    private(set) var entered: Set<UInt64> = []
    /// The selectors that it sent to a receiver whose class it did not know.
    private(set) var unresolvedSelectors: Set<UInt64> = []
    /// The keys that it looked up in a dictionary.
    private(set) var keysRead: Set<Bytes> = []

    private let sinks: Watched
    private let watched: WatchedCalls
    private let reader: ArgumentReader
    private let followed: Set<UInt64>
    private var occurrences: [Occurrence] = []
    private var history = SettingHistory()

    private var tracer: Tracer { reader.tracer }

    /// It goes into the `followed` functions, however they are called, and into the compiler's helpers.
    init(_ sinks: Watched, watched: WatchedCalls, reader: ArgumentReader, following followed: Set<UInt64>) {
        self.sinks = sinks
        self.watched = watched
        self.reader = reader
        self.followed = followed
    }

    var followsClosures: Bool { !followed.isEmpty }

    /// A call that only waits for a system which has its API is behind no condition.
    var resultOfSystemCheck: Value { .either }

    func follows(_ callee: Callee, from machine: Machine) -> Bool {
        guard wants(callee, from: machine) else { return false }
        entered.insert(callee.start)
        return true
    }

    func respond(to call: Call, in machine: inout Machine) -> Response {
        let events = sinks.events(at: call, in: machine)
        record(events, node: call.node, in: machine)
        guard sinks.mode == .values else { return .unremarkable }
        if asksForWatchedMethod(call, in: machine) { return .returns(resultOfSystemCheck) }
        if let key = call.keyRead(in: machine) { keysRead.insert(tracer.name(ofKey: key)) }
        if events.isEmpty { history.add(call, in: machine) }
        if followsClosures, case .message(let selector) = call.callee, tracer.receiver(machine[x: 0]) == .unknown {
            unresolvedSelectors.insert(selector)
        }
        for row in watched.rows(of: call) where watched.table.rows[row].isOrigin {
            let api = watched.table.rows[row].api
            guard let arguments = reader.arguments(of: call, to: api, in: machine) else { continue }
            return .annotates(reader.annotation(for: arguments, to: api))
        }
        return .unremarkable
    }

    func didSet(_ key: Value, to value: Value, in dictionary: Value, by call: Call, in machine: Machine) {
        record(
            sinks.events(setting: key, to: value, in: dictionary, by: call, in: machine), node: call.node, in: machine)
    }

    func didStore(_ value: Value, at pointer: Value, size: Int, node: Int, in machine: Machine) {
        record(sinks.events(storing: value, at: pointer, size: size, in: machine), node: node, in: machine)
    }

    /// Call it before the next trace, while the abstract objects are valid.
    func hits(in graph: FlowGraph) -> [Hit<Watched.Payload>] {
        guard !occurrences.isEmpty else { return [] }
        let conditions = PathConditions(graph: graph, tracer: tracer)
        let branchesOnParameter = graph.branchSources.contains { source in
            tracer.dependencies(ofObject: source).contains(.parameter)
        }
        let fates = history.fates(in: graph, tracer: tracer)
        // The same call in both arms of a branch is behind no condition.
        let nodesByPayload = Dictionary(grouping: occurrences) { each in PayloadKey(each.key) }
        let nodesByChain = Dictionary(grouping: occurrences) { each in [UInt64(each.key.sink)] + each.key.chain }

        return occurrences.indices.grouped { index in occurrences[index].key }.map { alike in
            let (key, event) = (alike.key, occurrences[alike.first].event)
            var hit = Hit(event: event, site: key.site, address: key.address, chain: key.chain)
            let fate = Set(alike.members.map { index in fates[index] ?? .kept })
            hit.isOverwritten = fate == [.overwritten]
            hit.dependsOnCallers = !hit.isOverwritten && event.dependencies.contains(where: \.isOnCallers)
            guard event.needsCondition || !event.dependencies.isEmpty else { return hit }

            let object = event.setting.flatMap { setting in setting.isDictionaryEntry ? nil : setting.object }
            let isOption = history.hasAlternative(to: alike.first, fates: fates)
            func isAlwaysReached(_ all: [Occurrence]?) -> Bool {
                conditions.alwaysReaches(Set(all?.map(\.node) ?? []), configuring: object, fromCreation: !isOption)
            }
            hit.isConditional = fate != [.kept] || !isAlwaysReached(nodesByPayload[PayloadKey(key)])
            hit.isAlwaysReached =
                fate == [.kept] && (!hit.isConditional || isAlwaysReached(nodesByChain[[UInt64(key.sink)] + key.chain]))
            if event.needsCondition, fate == [.kept], branchesOnParameter {
                let nodes = Set(nodesByPayload[PayloadKey(key)]?.map(\.node) ?? [])
                if !conditions.alwaysReaches(nodes, configuring: object, fromCreation: false) {
                    hit.dependsOnCallers = true
                }
            }
            return hit
        }
    }

    private struct PayloadKey: Hashable {
        let sink: Int
        let payload: Watched.Payload

        init(_ key: Key) {
            (sink, payload) = (key.sink, key.payload)
        }
    }

    private func asksForWatchedMethod(_ call: Call, in machine: Machine) -> Bool {
        let isMessage = call.name.equals("respondsToSelector:")
        guard isMessage || call.name.equals("objc_opt_respondsToSelector"),
            let selector = machine[x: isMessage ? 2 : 1].number.flatMap(tracer.image.space.cString)
        else { return false }
        return watched.table.selectors.rows(matching: selector).contains { row in
            watched.table.rows[row].extent == .arguments
        }
    }

    private func wants(_ callee: Callee, from machine: Machine) -> Bool {
        if case .message(_, isReceiverKnown: false) = callee.route,
            let method = tracer.image.classes.method(at: callee.start)
        {
            // A framework's class may well have a selector such as `setEnabled:` too.
            guard method.selector.isDistinctive || method.selector.count(where: { byte in byte == ":" }) > 1 else {
                return false
            }
        }
        guard callee.route == .direct else { return followed.contains(callee.start) }
        // A watched function is a sink, and not a way to one.
        guard watched.ownFunctions[callee.start] == nil else { return false }
        if callee.isHelper || followed.contains(callee.start) || sinks.needsCallee(from: machine) { return true }
        // Such as a specialised `withUnsafeBytes`, which supplies the closure's arguments.
        return followsClosures
            && tracer.closures(in: machine).contains { closure in closure.isLent && followed.contains(closure.code) }
    }

    private func record(_ events: [Event], node: Int, in machine: Machine) {
        for event in events {
            tracer.image.work.spend(Self.stepsPerEvent)
            let key = Key(
                sink: event.sink, name: event.name, site: machine.address,
                address: machine.frames.first?.site ?? machine.address,
                chain: machine.callChain, payload: event.payload)
            if let setting = event.setting {
                let slot = SettingHistory.Slot(sink: event.sink, key: setting.key)
                history.add(
                    .init(
                        id: occurrences.count, slot: slot, object: setting.object, value: setting.value,
                        isDictionaryEntry: setting.isDictionaryEntry),
                    in: node)
            }
            occurrences.append(Occurrence(event: event, key: key, node: node))
        }
    }
}

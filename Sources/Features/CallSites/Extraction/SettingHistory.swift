import CallTracing
import CheckedBytes
import LoadedCode
import Support

/// The order of the settings and other calls in one trace. It tells which settings a later one replaces.
struct SettingHistory {
    /// Which property of an object, or which key of a dictionary.
    struct Slot: Hashable {
        let sink: Int
        let key: [Argument]
    }

    struct Setting {
        let id: Int
        let slot: Slot
        let object: Value
        let value: [Argument]
        let isDictionaryEntry: Bool
    }

    enum Fate {
        case kept
        /// It is replaced on some paths only, or after other code may have used it, or perhaps on another object.
        case perhapsOverwritten
        case overwritten
    }

    private enum Step {
        case sets(Setting)
        /// With the abstract objects among the arguments.
        case calls(Bytes, receiving: [AbstractObject.ID])
    }

    private struct Position: Hashable {
        let node: Int
        let step: Int
        var mayBeUsed = false
        /// For an entry: a copy of the dictionary has replaced it, so only the original still has it.
        var isReplacedInCopy = false
    }

    private var stepsByNode: [Int: [Step]] = [:]
    private var settings: [(setting: Setting, next: Position)] = []
    private var indexesBySlot: [Slot: [Int]] = [:]
    private var indexByID: [Int: Int] = [:]

    mutating func add(_ setting: Setting, in node: Int) {
        stepsByNode[node, default: []].append(.sets(setting))
        indexesBySlot[setting.slot, default: []].append(settings.count)
        indexByID[setting.id] = settings.count
        settings.append((setting, Position(node: node, step: stepsByNode[node, default: []].count)))
    }

    /// Calls before the first setting do not matter.
    mutating func add(_ call: Call, in machine: Machine) {
        guard !settings.isEmpty, !call.isModelled || call.name.endsIgnoringCase(with: "copy") else { return }
        let objects = Machine.argumentRegisters.compactMap { register in machine[x: register].object }
        stepsByNode[call.node, default: []].append(.calls(call.name, receiving: objects))
    }

    /// By the settings' ids. One that is absent is kept.
    func fates(in graph: FlowGraph, tracer: Tracer) -> [Int: Fate] {
        var fates: [Int: Fate] = [:]
        for indexes in indexesBySlot.values where Set(indexes.map { index in settings[index].setting.value }).count > 1
        {
            for index in indexes {
                let (setting, next) = settings[index]
                fates[setting.id] = fate(of: setting, from: next, in: graph, tracer: tracer)
            }
        }
        return fates
    }

    /// Whether the trace also leaves another value in the same slot, as the two arms of an option do.
    func hasAlternative(to id: Int, fates: [Int: Fate]) -> Bool {
        guard let own = indexByID[id].map({ index in settings[index].setting }), fates[id] != nil else { return false }
        return indexesBySlot[own.slot, default: []].contains { index in
            settings[index].setting.value != own.value && fates[settings[index].setting.id] != .overwritten
        }
    }

    private func fate(of setting: Setting, from start: Position, in graph: FlowGraph, tracer: Tracer) -> Fate {
        var outcomes: Set<Fate> = []
        var pending = [start]
        var seen: Set = [start]
        while var position = pending.popLast() {
            let steps = stepsByNode[position.node, default: []].dropFirst(position.step)
            guard tracer.image.work.spend(1 + steps.count) else { return .kept }
            var outcome: Fate?
            for step in steps where outcome == nil {
                outcome = self.outcome(of: step, on: setting, &position, tracer)
            }
            if let outcome {
                outcomes.insert(outcome)
                continue
            }
            let node = graph.nodes[position.node]
            if node.successors.isEmpty, node.end != .trapped {
                outcomes.insert(position.isReplacedInCopy ? .overwritten : .kept)
            }
            for successor in node.successors {
                let next = Position(
                    node: successor, step: 0, mayBeUsed: position.mayBeUsed, isReplacedInCopy: position.isReplacedInCopy
                )
                if seen.insert(next).inserted { pending.append(next) }
            }
        }
        return outcomes.count > 1 ? .perhapsOverwritten : outcomes.first ?? .kept
    }

    /// Nil if the step leaves the setting's fate open.
    private func outcome(of step: Step, on setting: Setting, _ position: inout Position, _ tracer: Tracer) -> Fate? {
        let getter = tracer.getter(of: setting.object)
        switch step {
        case .sets(let later):
            guard later.slot == setting.slot, later.value != setting.value else { return nil }
            let isIdentified = setting.object.object != nil || setting.object.number != nil || setting.object.isLocal
            if isIdentified, later.object == setting.object {
                return position.mayBeUsed ? .perhapsOverwritten : .overwritten
            }
            if setting.isDictionaryEntry, tracer.isCopy(later.object.object, of: setting.object) {
                position.isReplacedInCopy = true
                return nil
            }
            // Two calls of one getter most often return the same object.
            let mayBeSame =
                isIdentified
                ? getter != nil && getter == tracer.getter(of: later.object) : later.object == setting.object
            return mayBeSame ? .perhapsOverwritten : nil
        case .calls(let name, let objects):
            if setting.isDictionaryEntry {
                let isPassed = objects.contains { object in
                    object == setting.object.object
                        || (!position.isReplacedInCopy && tracer.isCopy(object, of: setting.object))
                }
                return isPassed && !name.equals("mutableCopy") ? .kept : nil
            }
            if !name.starts(with: "set") { position.mayBeUsed = true }
            return nil
        }
    }
}

extension Tracer {
    fileprivate func isCopy(_ object: AbstractObject.ID?, of original: Value) -> Bool {
        guard let object else { return false }
        let sources = sequence(first: object) { inner in if case .copy(let source) = self[inner] { source } else { nil }
        }
        return sources.dropFirst().contains { source in image.work.spend(1) && source == original.object }
    }

    /// The name of the call that returned the object, unless that call made it.
    fileprivate func getter(of value: Value) -> Bytes? {
        guard let object = value.object, case .result(let result) = self[object], !result.isCreation,
            !result.name.isEmpty
        else { return nil }
        return result.name
    }
}

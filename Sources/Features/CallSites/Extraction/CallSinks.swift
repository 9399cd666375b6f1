import CallTracing
import CheckedBytes
import LoadedCode
import Support

/// The calls that the queries ask about.
struct CallSinks: Sinks {
    typealias Payload = [Argument]

    let watched: WatchedCalls
    let reader: ArgumentReader

    private var tracer: Tracer { reader.tracer }

    func events(at call: Call, in machine: Machine) -> [Event] {
        var events = watched.rows(of: call).compactMap { row -> Event? in
            guard watched.table.rows[row].extent == .arguments else { return nil }
            let api = watched.table.rows[row].api
            guard let readings = reader.arguments(of: call, to: api, in: machine) else { return nil }
            let object = api.signature.settingKeys.first.map { index in
                reader.word(of: api.signature.parameters[index], in: machine)
            }
            return event(row, named: watched.name(of: call), readings, object: object)
        }
        if call.allocatesSwiftObject {
            events += rows(ofClass: machine[x: 0]).map { row in event(row, named: .empty, [], object: nil) }
        }
        return events
    }

    func events(setting key: Value, to value: Value, in dictionary: Value, by call: Call, in machine: Machine)
        -> [Event]
    {
        let name = tracer.name(ofKey: key)
        var events = watched.table.entryKeys.rows(matching: name).uniqued().map { row in
            let key = ArgumentReader.Reading(values: [.symbol(name.text)])
            let readings = [.init(values: [.unknown]), key, reader.read(value, as: .object, in: machine)]
            var event = event(row, named: name, readings, object: dictionary)
            event.setting?.isDictionaryEntry = true
            return event
        }
        // Key-value coding calls the setter, unless the receiver is a plain dictionary.
        guard call.name.starts(with: "setValue:forKey"), machine.dictionary(dictionary)?.isComplete != true else {
            return events
        }
        for row in watched.table.setters(forKey: name) {
            let readings = [dictionary, value].map { value in reader.read(value, as: .object, in: machine) }
            events.append(event(row, named: Bytes(watched.table.rows[row].api.name.utf8), readings, object: dictionary))
        }
        return events
    }

    /// Swift merges functions that differ only in what they call, and passes the callee or the selector as an argument.
    func needsCallee(from machine: Machine) -> Bool {
        Machine.argumentRegisters.contains { register in
            guard case .imported(let index) = machine[x: register] else { return false }
            return watched.table.functions.rows(matching: tracer.image.imports[index]).contains { row in
                watched.table.rows[row].extent == .arguments
            }
        }
    }

    private func rows(ofClass metadata: Value) -> [Int] {
        if let address = metadata.number { return watched.ownClasses[address]?.rows ?? [] }
        guard let object = metadata.object, case .result(let result) = tracer[object] else { return [] }
        return watched.table.metadataAccessors.rows(matching: result.name)
    }

    private func event(_ index: Int, named name: Bytes, _ readings: [ArgumentReader.Reading], object: Value?) -> Event {
        let row = watched.table.rows[index]
        let arguments = readings.map(\.values)
        var event = Event(sink: index, name: name, payload: arguments)
        let interest = watched.interest(in: arguments, ofRow: index)
        event.needsCondition = interest.mayMatch
        event.dependencies = interest.openArguments.flatMap { open in readings[open].dependencies }
        if let object {
            let keys = row.api.signature.settingKeys
            event.setting = Event.Setting(
                object: object, key: keys.dropFirst().map { key in arguments[key] },
                value: arguments.indices.filter { index in !keys.contains(index) }.map { index in arguments[index] })
        }
        return event
    }
}

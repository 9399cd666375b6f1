import CallTracing
import CheckedBytes
import Endpoints
import Hosts
import LoadedCode
import Strings
import Support

/// Notes what the calls of one function do with the constants that reach them.
final class ConstantWatcher: CallWatcher {
    /// One event on one path.
    struct Note {
        let event: CallEvent
        let text: String
        let call: Call
        /// The starts of the functions between the traced one and the call.
        let helpers: [UInt64]
    }

    /// What a token stands for.
    enum AbstractObject: Equatable {
        case laxEvaluatorType
        case plainParameters
        case place(Host?, port: Int?)
    }

    /// `CURLOPT_URL`.
    private static let curlURLOption: UInt64 = 10002
    /// A note becomes strings, and may become a finding.
    private static let stepsPerNote = 24

    let function: Range<UInt64>
    let tracer: Tracer
    let leads: TraceSeeds
    var makesTLSOptions = false
    var editsProtocolStack = false
    var usesParameters = false
    /// For plain parameters that the function may only hand on.
    var notesOnParameters: [Note] = []

    private var notes: [Note] = []
    private var things: [AbstractObject] = []

    init(of function: Range<UInt64>, tracer: Tracer, leads: TraceSeeds) {
        self.function = function
        self.tracer = tracer
        self.leads = leads
    }

    /// All that was noted, once the trace is over.
    func findings(in graph: FlowGraph) -> [Note] {
        let isTranslation = translatesVersions(in: graph)
        return (usesParameters ? notes : notes + notesOnParameters).compactMap { note in
            switch note.event {
            case .connects(let connection) where !connection.isSocket:
                // Parameters that start without TLS can be given it afterwards.
                return makesTLSOptions && editsProtocolStack ? nil : note
            case .setsTLSVersion(let setting) where isTranslation:
                let unknown = CallEvent.setsTLSVersion(TLSSetting(bound: setting.bound, interface: setting.interface))
                return Note(event: unknown, text: note.call.text(with: "?"), call: note.call, helpers: note.helpers)
            default:
                return note
            }
        }
    }

    /// A function that chooses among several old versions for one bound only translates its caller's choice, as
    /// socket libraries do.
    private func translatesVersions(in graph: FlowGraph) -> Bool {
        let lowering = notes.filter { note in note.event.loweredSetting != nil }.grouped(by: \.event.loweredSetting)
        let offersChoice = lowering.grouped(by: \.key?.bound).contains { group in group.members.count > 1 }
        return offersChoice
            && !lowering.contains { alike in
                graph.isForced(through: Set(alike.members.map(\.call.node)), ignoringTraps: true)
            }
    }

    func respond(to call: Call, in machine: inout Machine) -> Response {
        // The image's own copy of a dictionary routine has no name to know it by.
        let mayFillDictionary = call.kind == .local && leads.importsValidationKey
        guard let meaning = call.row.map(CallOfInterest.init) ?? (mayFillDictionary ? .fillsDictionary(.swift) : nil)
        else {
            return .unremarkable
        }
        switch meaning {
        case .setsTLSVersion(let bound, let interface, let numbering):
            note(TLSSetting(bound: bound, interface: interface), in: numbering, by: call, in: machine)
            return .unremarkable
        case .loadsURL(let argument):
            if let url = text(argument, in: machine)?.bytes, url.isUnencryptedURL {
                tracer.image.work.spend(url.stepsToRead)
                note(.loadsURL(url.text), text: call.readableName, by: call, in: machine)
            }
            return .unremarkable
        default:
            return respondAboutTrust(to: call, meaning, in: machine)
                ?? respondAboutConnection(to: call, meaning, in: &machine)
        }
    }

    func note(_ event: CallEvent, text: String, by call: Call, in machine: Machine) {
        notes.append(makeNote(event, text: text, by: call, in: machine))
    }

    func makeNote(_ event: CallEvent, text: String, by call: Call, in machine: Machine) -> Note {
        tracer.image.work.spend(Self.stepsPerNote + call.name.count)
        return Note(event: event, text: text, call: call, helpers: Array(machine.callChain.dropFirst()))
    }

    /// Equal things share a token, so that equal paths stay equal.
    func token(for thing: AbstractObject) -> Value {
        tracer.image.work.spend(things.count)
        if let known = things.firstIndex(of: thing) { return .token(known) }
        things.append(thing)
        return .token(things.count - 1)
    }

    func thing(_ value: Value) -> AbstractObject? {
        guard case .token(let index) = value else { return nil }
        return things[index]
    }

    /// `unknown` says which bound the call sets.
    private func note(_ unknown: TLSSetting, in numbering: TLSNumbering, by call: Call, in machine: Machine) {
        // A message takes the version after its receiver and its selector, and a function after its options.
        let value = machine[x: unknown.interface == .urlSession ? 2 : 1]
        var setting = unknown
        var argument = "?"
        if let number = value.number.map(UInt16.init(truncatingIfNeeded:)) {
            let name = numbering.oldVersion(number)
            setting.version = name.map(TLSSetting.Version.old) ?? .current
            argument = "0x" + String(number, radix: 16) + (name.map { name in ", which is \(name)" } ?? "")
        }
        note(.setsTLSVersion(setting), text: call.text(with: argument), by: call, in: machine)
    }

    private func text(_ argument: CallOfInterest.TextArgument, in machine: Machine) -> TracedText? {
        switch argument {
        case .object(let register):
            return tracer.text(machine[x: register])
        case .objectForNewURL(let register):
            let isURL = tracer.nameOfImport(behind: machine[x: 0])?.starts(with: "OBJC_CLASS_$_NSURL") == true
            return isURL ? tracer.text(machine[x: register]) : nil
        case .swiftString(let register):
            return tracer.swiftText(machine[x: register], machine[x: register + 1])
        case .pointerToSwiftString(let register):
            return tracer.swiftText(at: machine[x: register], in: machine)
        case .curlOption:
            guard machine[x: 1] == .number(Self.curlURLOption) else { return nil }
            return tracer.text(tracer.variadicArgument(0, in: machine))
        }
    }
}

extension Call {
    var readableName: String { FunctionNames.readable(name.slice(to: Self.maxNameLength)) }

    /// "setValidatesDomainName: NO" or "SSLSetProtocolVersionMin(0x4)".
    func text(with argument: String) -> String {
        kind == .message ? "\(readableName) \(argument)" : "\(readableName)(\(argument))"
    }

    private static let maxNameLength = 200
}

extension Bytes {
    static let unencryptedBeginnings: [StaticString] = ["http://", "ws://"]

    var isUnencryptedURL: Bool { Self.unencryptedBeginnings.contains(where: startsIgnoringCase) }
}

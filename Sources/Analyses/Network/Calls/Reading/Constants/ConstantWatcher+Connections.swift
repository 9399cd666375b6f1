import CallTracing
import CheckedBytes
import Hosts

/// Connections without TLS, through Network.framework or a socket.
extension ConstantWatcher {
    private static let noProtocol: StaticString = "_nw_parameters_configure_protocol_disable"
    /// `SOCK_DGRAM`. Connecting such a socket sends nothing, and is how code learns its own address.
    private static let datagram: UInt64 = 2
    /// A made-up descriptor, by which such a socket is known again.
    private static let datagramDescriptor: UInt64 = 0x7ABC
    /// In a `sockaddr_in` and a `sockaddr_in6`.
    private static let familyOffset: UInt64 = 1
    private static let portOffset: UInt64 = 2
    /// `AF_UNIX`.
    private static let localFamily: UInt64 = 1
    private static let portByService = ["http": DefaultPort.http, "https": DefaultPort.https]

    func respondAboutConnection(to call: Call, _ meaning: CallOfInterest, in machine: inout Machine) -> Response {
        switch meaning {
        case .makesPlainParameters:
            return plainParameters(madeBy: call, in: machine)
        case .makesParametersWithTLSOptions where machine[x: 0] == .number(0):
            return plainParameters(madeBy: call, in: machine)
        case .makesParametersWithTLSBlock
        where tracer.nameOfImport(behind: machine[x: 0])?.equals(Self.noProtocol) == true:
            return plainParameters(madeBy: call, in: machine)
        case .makesTLSOptions:
            makesTLSOptions = true
        case .editsProtocolStack:
            editsProtocolStack = true

        case .makesHost:
            return returnIndirectly(
                .place(host(tracer.swiftText(machine[x: 0], machine[x: 1])), port: nil), in: &machine)
        case .makesPort:
            let port = machine[x: 0].number.map { number in Int(UInt16(truncatingIfNeeded: number)) }
            return returnIndirectly(.place(nil, port: port), in: &machine)
        case .namesPort(let port):
            return returnIndirectly(.place(nil, port: port), in: &machine)
        case .makesEndpoint:
            return .returns(token(for: .place(host(tracer.text(machine[x: 0])), port: port(ofService: machine[x: 1]))))
        case .listens:
            usesParameters = true
        case .connects(let endpoint, let port, let parameters):
            usesParameters = true
            guard thing(machine[x: parameters]) == .plainParameters else { break }
            noteConnection(to: machine[x: endpoint], port: machine[x: port ?? endpoint], by: call, in: machine)

        case .resolves(let service):
            let port = service.flatMap { register in self.port(ofService: machine[x: register]) }
            machine.note = token(for: .place(host(tracer.text(machine[x: 0])), port: port))
        case .opensSocket where machine[x: 1] == .number(Self.datagram):
            return .returns(.number(Self.datagramDescriptor))
        case .connectsSocket where machine[x: 0] != .number(Self.datagramDescriptor):
            noteSocket(by: call, in: machine)
        default:
            break
        }
        return .unremarkable
    }

    private func plainParameters(madeBy call: Call, in machine: Machine) -> Response {
        if leads.makesConnections {
            let connection = PlainConnection(isSocket: false, host: nil, port: nil)
            notesOnParameters.append(
                makeNote(.connects(connection), text: call.text(with: "no TLS"), by: call, in: machine))
        }
        return .returns(token(for: .plainParameters))
    }

    private func noteConnection(to endpoint: Value, port: Value, by call: Call, in machine: Machine) {
        var host: Host?
        var number: Int?
        if case .place(let named, _) = place(endpoint, in: machine) { host = named }
        if case .place(_, let named) = place(port, in: machine), named != 0 { number = named }
        note(PlainConnection(isSocket: false, host: host, port: number), by: call, in: machine)
    }

    /// The path's note is the host that it resolved last.
    private func noteSocket(by call: Call, in machine: Machine) {
        guard case .place(let host?, var port) = thing(machine.note), !host.isPrivate else { return }
        let field = machine[x: 1].advanced(by: Self.portOffset)
        if let stored = tracer.load(from: field, size: MemoryLayout<UInt16>.size, in: machine).number, stored != 0 {
            port = Int(UInt16(bigEndian: UInt16(truncatingIfNeeded: stored)))
        }
        let family = tracer.load(from: machine[x: 1].advanced(by: Self.familyOffset), size: 1, in: machine)
        guard family != .number(Self.localFamily), port != DefaultPort.https, port != nil || !namesHTTPSPort else {
            return
        }
        note(PlainConnection(isSocket: true, host: host, port: port), by: call, in: machine)
    }

    /// The port may reach the address in a way that is not followed, and in either order of its bytes.
    private var namesHTTPSPort: Bool {
        let port = UInt16(DefaultPort.https)
        return tracer.function(function) { number in number == port || number == port.byteSwapped }
    }

    private func note(_ connection: PlainConnection, by call: Call, in machine: Machine) {
        let place = "\(connection.host?.nameInURL ?? "?"):\(connection.port.map(String.init) ?? "?")"
        let arguments = connection.isSocket ? place : "\(place), no TLS"
        note(.connects(connection), text: call.text(with: arguments), by: call, in: machine)
    }

    /// C passes an endpoint itself, and Swift a pointer to it.
    private func place(_ value: Value, in machine: Machine) -> AbstractObject? {
        thing(value) ?? thing(tracer.load(from: value, in: machine))
    }

    private func returnIndirectly(_ thing: AbstractObject, in machine: inout Machine) -> Response {
        tracer.store(token(for: thing), at: machine[x: SwiftRegister.result], in: &machine)
        return .returns(.unknown)
    }

    private func host(_ text: TracedText?) -> Host? {
        guard let text, text.isWhole else { return nil }
        return DomainPattern(key: text.string, isSource: false).host
    }

    private func port(ofService value: Value) -> Int? {
        guard let service = tracer.text(value)?.string else { return nil }
        return UInt16(service).map(Int.init) ?? Self.portByService[service]
    }
}

import Bundles
import CallSites
import CallTracing
import CheckedBytes
import Hosts
import LoadedCode
import Matching
import RuleEngine
import Support
import Symbols

/// The sockets that a function connects after it has resolved a constant public host.
struct SocketConnections {
    private static let resolvers = "resolvers"
    /// An executable that has one of these may well run TLS over its sockets.
    private static let stacksWithTLS: [Stack] = [.openSSL, .mbedTLS, .secureTransport, .curl, .grpc, .cronet]
    /// `SOCK_DGRAM`. Connecting such a socket sends nothing, and is how code learns its own address.
    private static let datagram = ArgumentValue.integer(2)
    /// In a `sockaddr_in` and a `sockaddr_in6`.
    private static let familyOffset = 1
    private static let portOffset = 2
    /// `AF_UNIX`.
    private static let localFamily: UInt8 = 1

    private(set) var all: [PlainConnection] = []

    static var queries: [CallQuery] {
        [resolvers, "socket", "connect"].flatMap { group in APICatalogue.builtIn[group] }.map { api in
            var query = CallQuery(api)
            query.test = { arguments in resolvesPublicHost(api, arguments) }
            query.appliesTo = { symbols in
                symbols.shows(.stack(.sockets)) && !stacksWithTLS.map(APIIndicator.stack).contains(where: symbols.shows)
            }
            return query
        }
    }

    init(calls: [FunctionCalls], code: CodeImage, file: String) throws(InputError) {
        let lookUps = calls.of(Self.resolvers).flatMap { calls in
            calls.matches { arguments in Self.resolvesPublicHost(calls.api, arguments) }
        }
        guard !lookUps.isEmpty else { return }
        let connects = Dictionary(grouping: calls.of("connect"), by: \.functionStart)
        let sockets = Dictionary(grouping: calls.of("socket"), by: \.functionStart)

        for lookUp in lookUps where lookUp.truth == .yes {
            let starts = lookUp.chain.map(\.functionStart)
            let types = starts.flatMap { start in sockets[start, default: []] }.flatMap { calls in
                calls.invocations.flatMap { invocation in calls.argument("type", among: invocation.arguments) }
            }
            guard types.isEmpty || types.contains(where: { type in type != Self.datagram }) else { continue }
            for connect in starts.flatMap({ start in connects[start, default: []] }) {
                for invocation in connect.invocations where code.image.work.spend(starts.count) {
                    try add(invocation, of: connect, after: lookUp, in: code, file: file)
                }
            }
        }
    }

    private mutating func add(
        _ invocation: Invocation, of connect: FunctionCalls, after lookUp: CallMatch, in code: CodeImage, file: String
    ) throws(InputError) {
        let address = connect.argument("address", among: invocation.arguments).first?.knownBytes ?? []
        func byte(_ offset: Int) -> UInt8? { offset < address.count ? address[offset] : nil }
        var port = lookUp.calls.argument("port", among: lookUp.invocation.arguments).first?.asPort
        if let high = byte(Self.portOffset), let low = byte(Self.portOffset + 1), high != 0 || low != 0 {
            port = Int(high) << UInt8.bitWidth | Int(low)
        }
        guard byte(Self.familyOffset) != Self.localFamily, port != DefaultPort.https else { return }
        if port == nil, try Self.namesHTTPSPort(lookUp.chain, in: code) { return }

        let isFromCaller = connect.functionStart != lookUp.calls.functionStart
        let location =
            isFromCaller
            ? lookUp.location(in: file) : .function(connect.function, address: invocation.address, file: file)
        for host in lookUp.calls.argument("host", among: lookUp.invocation.arguments).compactMap(\.asHost)
        where !host.isPrivate {
            let evidence = Evidence.symbol("\(connect.name)(\(PlainConnection.place(host, port)))", at: location)
            all.append(
                PlainConnection(
                    isSocket: true, host: host, port: port, evidence: evidence, isDoubtful: isFromCaller && port == nil)
            )
        }
    }

    private static func resolvesPublicHost(_ api: API, _ arguments: [Argument]) -> Outcomes {
        let hosts = api.argument("host", among: arguments)
        guard !hosts.isEmpty else { return [.no] }
        return hosts.outcomes { value in value.isConstant ? Outcomes(Truth(value.asHost?.isPrivate == false)) : .unknown
        }
    }

    /// The port may reach the address in a way that is not followed, and in either order of its bytes.
    private static func namesHTTPSPort(_ chain: [FunctionCalls], in code: CodeImage) throws(InputError) -> Bool {
        let port = UInt16(DefaultPort.https)
        let functions = try code.tracer().functions
        return chain.compactMap { calls in functions.function(containing: calls.functionStart) }.contains { function in
            code.image.work.spend(function.count / 4)
                && code.image.code(of: function).setsConstant { number in number == port || number == port.byteSwapped }
        }
    }
}

extension ArgumentValue {
    fileprivate var knownBytes: [UInt8?] {
        switch self {
        case .partialBytes(let bytes): bytes
        case .text(let bytes, _): Array(bytes)
        default: []
        }
    }
}

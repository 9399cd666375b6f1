import Bundles
import CallSites
import CheckedBytes
import Hosts
import Matching
import RuleEngine
import Support

/// The connections of Network.framework whose parameters have no TLS.
struct NetworkConnections {
    private enum Group {
        static let connections = "Network connections"
        static let listeners = "Network listeners"
        static let plainParameters = "Network parameters without TLS"
        static let parameters = "Network parameters"
        static let endpoints = "Network endpoints"
        static let tlsOptions = "Network TLS options"
        static let protocolStack = "Network protocol stack"
    }

    private static let noProtocol = "_nw_parameters_configure_protocol_disable"
    private static let portByAPI = [
        "NWEndpoint.Port.http": DefaultPort.http, "NWEndpoint.Port.https": DefaultPort.https,
    ]

    let calls: [FunctionCalls]
    let file: String

    static var queries: [CallQuery] {
        let catalogue = APICatalogue.builtIn
        let makers = catalogue[Group.plainParameters] + catalogue[Group.parameters]
        var queries = (makers + catalogue[Group.endpoints]).map { api in CallQuery(api, extent: .origin) }
        for group in [Group.listeners, Group.tlsOptions, Group.protocolStack] {
            queries += catalogue[group].map { api in CallQuery(api, extent: .location) }
        }
        for api in makers + catalogue[Group.connections] {
            var query = CallQuery(api)
            query.test = { arguments in
                makers.contains(api) ? makesPlain(api, arguments) : connectsPlain(api, arguments)
            }
            queries.append(query)
        }
        return queries
    }

    var all: [PlainConnection] {
        let connections = calls.of(Group.connections)
        guard !connections.isEmpty else { return [] }
        // Parameters that start without TLS can be given it afterwards.
        let addingTLS = functions(calling: Group.tlsOptions).intersection(functions(calling: Group.protocolStack))
        let matches = connections.flatMap { calls in
            calls.matches { arguments in Self.connectsPlain(calls.api, arguments) }
        }
        let parameters = matches.map { match in
            match.calls.argument("parameters", among: match.invocation.arguments).outcomes(Self.isPlain)
        }

        let plain = zip(matches, parameters).filter { match, outcomes in
            outcomes.contains(.yes) && !match.chain.contains { calls in addingTLS.contains(calls.functionStart) }
        }
        let handedOn =
            parameters.contains { outcomes in outcomes.contains(.unknown) } ? handedOnParameters(except: addingTLS) : []
        return plain.flatMap { match, _ in self.connections(of: match) } + handedOn
    }

    private func functions(calling group: String) -> Set<UInt64> {
        Set(calls.of(group).flatMap(\.flattened).map(\.functionStart))
    }

    private func connections(of match: CallMatch) -> [PlainConnection] {
        let endpoints = ["endpoint", "port"].flatMap { name in
            match.calls.argument(name, among: match.invocation.arguments)
        }
        let origins = endpoints.compactMap(\.origin)
        let ports = origins.flatMap { origin in
            origin["port"].map(\.asPort) + [origin.api.flatMap { api in Self.portByAPI[api.name] }]
        }
        let port = Set(ports.compactMap(\.self)).count == 1 ? ports.compactMap(\.self).first : nil
        return Self.hosts(of: match.calls.api, match.invocation.arguments).uniqued().map { host in
            let text = "\(match.calls.shownName)(\(PlainConnection.place(host, port)), no TLS)"
            return PlainConnection(
                isSocket: false, host: host, port: port, evidence: .symbol(text, at: match.location(in: file)))
        }
    }

    /// Plain parameters whose function only hands them on, perhaps to a connection whose parameters are not known.
    private func handedOnParameters(except addingTLS: Set<UInt64>) -> [PlainConnection] {
        let users = functions(calling: Group.connections).union(functions(calling: Group.listeners)).union(addingTLS)
        let makers = calls.of(Group.plainParameters) + calls.of(Group.parameters)
        let matches = makers.flatMap { calls in calls.matches { arguments in Self.makesPlain(calls.api, arguments) } }
        return matches.filter { match in
            match.truth == .yes && !match.chain.contains { calls in users.contains(calls.functionStart) }
        }.map { match in
            let evidence = Evidence.symbol("\(match.calls.shownName)(no TLS)", at: match.location(in: file))
            return PlainConnection(isSocket: false, host: nil, port: nil, evidence: evidence)
        }
    }

    private static func hosts(of api: API, _ arguments: [Argument]) -> [Host?] {
        api.argument("endpoint", among: arguments).flatMap { endpoint in endpoint.origin?["host"].map(\.asHost) ?? [nil]
        }
    }

    /// A plain connection to an unknown host counts as unknown, so that the callers are asked for the host.
    private static func connectsPlain(_ api: API, _ arguments: [Argument]) -> Outcomes {
        let hostsKnown = hosts(of: api, arguments).reduce(Outcomes()) { all, host in
            all.union(host == nil ? .unknown : .yes)
        }
        return api.argument("parameters", among: arguments).outcomes(isPlain).and(hostsKnown)
    }

    private static func isPlain(_ parameters: ArgumentValue) -> Outcomes {
        guard let origin = parameters.origin else { return [.unknown] }
        guard let api = origin.api else { return [origin.call.starts(with: "$s7Network") ? .no : .unknown] }
        return makesPlain(api, origin.arguments)
    }

    private static func makesPlain(_ api: API, _ arguments: [Argument]) -> Outcomes {
        guard APICatalogue.builtIn[Group.parameters].contains(api) else {
            return APICatalogue.builtIn[Group.plainParameters].contains(api) ? .yes : .no
        }
        return api.argument("tls", among: arguments).outcomes { options in
            if options == .unknown { return .unknown }
            let disablesTLS = options == .null || options == .symbol(noProtocol)
            return disablesTLS ? .yes : .no
        }
    }
}

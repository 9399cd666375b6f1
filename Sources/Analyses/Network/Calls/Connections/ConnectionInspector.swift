import Bundles
import CallSites
import CheckedBytes
import Extraction
import Hosts
import RuleEngine
import Support

/// A connection without TLS.
struct PlainConnection: Sendable {
    let isSocket: Bool
    let host: Host?
    let port: Int?
    let evidence: Evidence
    /// Whether a part of it is a guess.
    var isDoubtful = false

    /// "example.com:80", with a question mark for what is not known.
    static func place(_ host: Host?, _ port: Int?) -> String {
        "\(host?.nameInURL ?? "?"):\(port.map(String.init) ?? "?")"
    }
}

/// The connections without TLS that one executable opens.
struct FileConnections: Sendable {
    var all: [PlainConnection] = []
}

/// Finds connections without TLS, through Network.framework or a socket.
struct ConnectionInspector: ImageInspector {
    static var request: FeatureRequest {
        FeatureRequest(
            calls: NetworkConnections.queries + SocketConnections.queries, inspectors: [ConnectionInspector()])
    }

    func inspect(_ code: CodeImage, calls: [FunctionCalls], of file: inout BundleFile) throws(InputError) {
        guard !calls.isEmpty else { return }
        let found =
            try NetworkConnections(calls: calls, file: file.name).all
            + SocketConnections(calls: calls, code: code, file: file.name).all
        if !found.isEmpty {
            file.facts[FileConnections.self] = FileConnections(
                all: (file.facts[FileConnections.self]?.all ?? []) + found)
        }
    }
}

extension [FunctionCalls] {
    /// Those of the APIs in a group of apis.yaml.
    func of(_ group: String) -> [FunctionCalls] {
        let apis = APICatalogue.builtIn[group]
        return filter { calls in apis.contains(calls.api) }
    }
}

extension FunctionCalls {
    func argument(_ name: String, among arguments: [Argument]) -> Argument { api.argument(name, among: arguments) }
}

extension API {
    /// Empty if the API has no such argument.
    func argument(_ name: String, among arguments: [Argument]) -> Argument {
        signature.index(of: name).map { index in arguments[index] } ?? []
    }
}

extension ArgumentValue {
    private static let portByService = ["http": DefaultPort.http, "https": DefaultPort.https]

    var asHost: Host? {
        guard case .text(let name, isWhole: true) = self else { return nil }
        return DomainPattern(key: name.text, isSource: false).host
    }

    /// From a number, or from the name of a service.
    var asPort: Int? {
        if case .integer(let number) = self { return number == 0 ? nil : Int(UInt16(truncatingIfNeeded: number)) }
        return string.flatMap { service in UInt16(service).map(Int.init) ?? Self.portByService[service] }
    }
}

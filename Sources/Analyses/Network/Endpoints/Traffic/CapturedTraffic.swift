import Captures
import CheckedBytes
import Hosts
import Redaction
import Strings
import Support

/// What a capture shows of the app's own requests.
package struct CapturedTraffic: Sendable {
    /// What tells sightings apart. A masked URL may be cut short, and so does not always show its server.
    private struct Key: Hashable {
        let server: Server
        let url: String
    }

    private struct Server: Hashable {
        let host: Host
        let port: Int
    }

    /// One for each distinct URL, in the order in which they were first requested. Tunnels come last.
    package private(set) var references: [HostReference] = []
    /// The entries that could not be read.
    package private(set) var errors: [InputError]
    /// The entries that count, though something in them is odd.
    package private(set) var warnings: [InputError]

    private let file: String
    private var indexByKey: [Key: Int] = [:]
    /// The servers whose encrypted requests the proxy could read, so that a tunnel to one tells nothing more.
    private var decryptedServers: Set<Server> = []

    package init(_ capture: Capture) {
        file = capture.file
        errors = capture.errors
        warnings = capture.warnings
        for request in capture.requests where !request.opensTunnel { add(request) }
        for request in capture.requests where request.opensTunnel { add(request) }
        errors = errors.sorted(by: { error in error.line ?? 0 })
        if capture.belongsToOneApp, references.isEmpty, errors.isEmpty {
            warnings.append(InputError("it holds no request of the app", file: file))
        }
    }

    private mutating func add(_ request: CapturedRequest) {
        guard !RequestAddress.staysOffTheWeb(request) else { return }
        guard let address = RequestAddress(of: request) else {
            errors.append(fault("has a URL without a valid host", in: request))
            return
        }
        if address.lackedBrackets {
            let reading = "\(address.host.nameInURL):\(address.effectivePort)"
            warnings.append(fault("has an IPv6 address without brackets, which was read as \(reading)", in: request))
        }
        guard !SystemRequest.matches(request, to: address) else { return }

        let server = Server(host: address.host, port: address.effectivePort)
        if request.opensTunnel {
            guard !decryptedServers.contains(server) else { return }
            insert(reference(ofTunnel: request, to: server), of: server)
        } else {
            if !address.scheme.isCleartext { decryptedServers.insert(server) }
            insert(reference(of: request, to: address), of: server)
        }
    }

    private func fault(_ predicate: String, in request: CapturedRequest) -> InputError {
        InputError("entry \(request.number) \(predicate)", file: file, line: request.line)
    }

    private func reference(of request: CapturedRequest, to address: RequestAddress) -> HostReference {
        var reference = HostReference(
            host: address.host, scheme: address.scheme, port: address.port, url: URLMask.masked(address.url),
            namesMedia: URLTarget(url: Bytes(address.url.utf8))?.namesMedia ?? false, urlContext: .captured, file: file)
        reference.wasAnswered = request.wasAnswered
        reference.credentialFields = request.credentials
        if request.loadsActiveContent {
            reference.isActiveContent = true
            reference.loader = .webView
        }
        return reference
    }

    /// Only the port hints at what a tunnel carries. One to port 80 is how `ws://` goes through a proxy. One to a
    /// port that is neither's default shows the host, and no scheme.
    private func reference(ofTunnel request: CapturedRequest, to server: Server) -> HostReference {
        let scheme: WebScheme? =
            switch server.port {
            case DefaultPort.http: .ws
            case DefaultPort.https: .https
            default: nil
            }
        let prefix = scheme.map { scheme in "\(scheme.rawValue)://" } ?? ""
        var reference = HostReference(
            host: server.host, scheme: scheme, port: server.port,
            url: "\(prefix)\(server.host.nameInURL):\(server.port)",
            namesMedia: false, urlContext: .captured, file: file)
        reference.wasAnswered = request.wasAnswered
        return reference
    }

    private mutating func insert(_ reference: HostReference, of server: Server) {
        let key = Key(server: server, url: reference.url)
        guard let index = indexByKey[key] else {
            indexByKey[key] = references.count
            references.append(reference)
            return
        }
        references[index].absorbRepeat(reference)
    }
}

extension HostReference {
    /// More names than this for one URL tell nothing new, and would make merging slow.
    private static let maxCredentialFields = 50

    /// Takes in a further request to the same URL.
    fileprivate mutating func absorbRepeat(_ other: HostReference) {
        wasAnswered = wasAnswered || other.wasAnswered
        if other.isActiveContent {
            isActiveContent = true
            loader = other.loader
        }
        if credentialFields.count < Self.maxCredentialFields {
            credentialFields = (credentialFields + other.credentialFields).uniqued()
        }
    }
}

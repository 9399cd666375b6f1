import Captures
import CheckedBytes
import Hosts
import Redaction
import Strings
import Support

/// What a capture shows of the app's own requests.
package struct CapturedTraffic: Sendable {
    /// Identifies a host reference. It includes the server because a masked URL may be truncated and omit it.
    private struct Key: Hashable {
        let server: Server
        let url: String
    }

    private struct Server: Hashable {
        let host: Host
        let port: Int
    }

    /// One host reference for each distinct URL, in order of first request. CONNECT tunnels come last.
    package private(set) var references: [HostReference] = []
    /// Errors for the capture's entries that could not be read.
    package private(set) var errors: [InputError]
    /// Warnings for the capture's entries that were used despite an irregularity.
    package private(set) var warnings: [InputError]

    private let file: String
    private var indexByKey: [Key: Int] = [:]
    /// The servers whose TLS traffic the proxy decrypted. A CONNECT tunnel to one of these adds no information.
    private var decryptedServers: Set<Server> = []

    package init(_ capture: Capture) {
        file = capture.file
        errors = capture.errors
        warnings = capture.warnings
        for request in capture.requests where !request.opensTunnel { addByName(request) }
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

    /// A transparent proxy records the address that it connected to. The name that the app asked for, by which ATS
    /// decided, is then only in the `Host` header.
    private mutating func addByName(_ request: CapturedRequest) {
        guard let named = request.namingHostOfHeader, let address = RequestAddress(of: request) else {
            return add(request)
        }
        add(named)
        // The app may also have asked for the address and set the header itself, so an exception for it counts as used.
        let reference = HostReference(
            host: address.host, scheme: nil, port: address.port, url: address.host.nameInURL, namesMedia: false,
            urlContext: .captured, file: file)
        insert(reference, of: Server(host: address.host, port: address.effectivePort))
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

    /// Infers a CONNECT tunnel's scheme from its port. Port 80 means `ws://`, which proxies carry in a tunnel, and port
    /// 443 means `https://`. For any other port, the reference has a host but no scheme.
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
    /// The maximum number of credential field names for one URL. More add little, and would make merging slow.
    private static let maxCredentialFields = 50

    /// Merges in another request to the same URL.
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

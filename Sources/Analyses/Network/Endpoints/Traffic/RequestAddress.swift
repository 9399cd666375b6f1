import Captures
import CheckedBytes
import Hosts
import Redaction
import Strings
import Support

/// The destination of a captured request, parsed from the URL forms that proxies write.
struct RequestAddress {
    let scheme: WebScheme
    let host: Host
    /// Nil if the capture does not state a port.
    let port: Int?
    /// The URL, repaired if it was malformed. Secrets in its path and query are not masked.
    let url: String
    /// The path and the query.
    let tail: Bytes
    /// Whether the host was an IPv6 address without brackets, as mitmproxy writes it. Its last group may be a port.
    let lackedBrackets: Bool

    var effectivePort: Int { port ?? (scheme.isCleartext ? DefaultPort.http : DefaultPort.https) }

    /// Whether the request's URL has a non-web scheme such as `data:` or `blob:`, to which ATS does not apply.
    static func staysOffTheWeb(_ request: CapturedRequest) -> Bool {
        let url = Bytes(request.url.utf8)
        guard !request.opensTunnel, url.byte(at: 0).isLetter,
            let colon = url.firstIndex(where: { byte in !byte.isAlphanumeric && !byte.isAny(of: "+-.") }),
            url[colon] == ":"
        else { return false }
        let isHostAndPort = url.byte(at: colon + 1).isDigit
        return !isHostAndPort && WebScheme(rawValue: url.slice(to: colon).text.lowercased()) == nil
    }

    init?(of request: CapturedRequest) {
        var rest = Bytes(request.url.utf8.drop(while: \.isSpace))
        if let schemeEnd = rest.firstIndex(of: URLParts.schemeSeparator) {
            guard let stated = WebScheme(rawValue: rest.slice(to: schemeEnd).text.lowercased()) else { return nil }
            scheme = stated
            rest = rest.slice(from: schemeEnd + URLParts.schemeSeparator.utf8CodeUnitCount)
        } else {
            // A CONNECT tunnel's target is just `host:port`. Any other request is useless without its scheme.
            guard request.opensTunnel else { return nil }
            scheme = .https
        }

        let parts = URLParts(afterScheme: rest)
        let bracketed = Self.bracketed(parts.hostAndPort, of: request)
        let hostAndPort = bracketed ?? parts.hostAndPort.text
        guard let address = WebAddress(hostAndPort) else { return nil }
        host = address.host
        port = address.port ?? (request.opensTunnel ? Self.portInHostHeader(of: request) : nil)
        url = "\(scheme.rawValue)://\(parts.hasCredentials ? "\(URLMask.mask)@" : "")\(hostAndPort)\(parts.tail.text)"
        tail = parts.tail
        lackedBrackets = bracketed != nil
    }

    /// Some proxies leave the port out of a tunnel's URL.
    private static func portInHostHeader(of request: CapturedRequest) -> Int? {
        request.hostHeader.flatMap(WebAddress.init(_:))?.port
    }

    /// Nil unless the text is an IPv6 address that lacks its brackets.
    private static func bracketed(_ text: Bytes, of request: CapturedRequest) -> String? {
        guard !text.starts(with: "["), let lastColon = text.lastIndex(of: ":"), lastColon != text.firstIndex(of: ":")
        else { return nil }
        if let header = request.hostHeader, header.hasPrefix("["), WebAddress(header) != nil { return header }

        let withoutPort = "[\(text.text)]"
        let withPort = "[\(text.slice(to: lastColon).text)]\(text.slice(from: lastColon).text)"
        let readings = request.opensTunnel ? [withPort, withoutPort] : [withoutPort, withPort]
        return readings.first { reading in WebAddress(reading) != nil }
    }
}

extension CapturedRequest {
    /// The request with the host of its `Host` header in its URL. Nil unless the URL has an address and the header a name.
    var namingHostOfHeader: CapturedRequest? {
        guard let named = hostHeader.flatMap(WebAddress.init(_:)), named.host.address == nil,
            let address = RequestAddress(of: self), address.host.address != nil
        else { return nil }
        let port = (named.port ?? address.port).map { port in ":\(port)" } ?? ""
        var request = self
        request.url = "\(address.scheme.rawValue)://\(named.host.name)\(port)\(address.tail.text)"
        return request
    }
}

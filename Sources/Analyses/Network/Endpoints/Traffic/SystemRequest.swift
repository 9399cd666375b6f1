import Captures
import CheckedBytes
import Hosts
import Strings
import Support

/// Recognizes requests made by the system or a proxy rather than by the app. A host name that merely looks like a
/// certificate authority's is never enough for a match.
enum SystemRequest {
    /// The first word of each system service's User-Agent header, in lower case.
    private static let systemAgents: Set = [
        "com.apple.trustd", "trustd", "securityd", "ocspd", "captivenetworksupport",
    ]
    /// The hosts at which a proxy serves its own certificate and help.
    private static let proxyHosts: Set = [
        "mitm.it", "chls.pro", "ssl.charles", "control.charles", "proxy.man", "cert.proxyman.io",
        "ipv4.fiddler", "ipv6.fiddler", "fiddler", "burp", "burpsuite", "zap", "amiusing.httptoolkit.tech",
    ]
    /// Hosts that serve only captive portal checks.
    private static let connectivityHosts: Set = [
        "captive.apple.com", "netcts.cdn-apple.com", "connectivitycheck.gstatic.com", "connectivitycheck.android.com",
        "detectportal.firefox.com", "msftconnecttest.com", "msftncsi.com", "appleiphonecell.com", "airport.us",
        "ibook.info", "itools.info", "thinkdifferent.us",
    ]
    /// Captive portal checks and proxy setup pages on hosts that also serve other content.
    private static let knownPages: Set = [
        "apple.com/library/test/success.html", "gstatic.com/generate_204", "google.com/generate_204",
        "clients3.google.com/generate_204", "charlesproxy.com/getssl",
    ]
    /// Domains that serve only revocation data and issuer certificates, at paths that cannot be recognized as such.
    private static let authorityDomains = ["lencr.org", "pki.goog"]

    private static let revocationTypes: Set = [
        "application/ocsp-request", "application/ocsp-response", "application/pkix-crl", "application/x-pkcs7-crl",
    ]
    private static let certificateTypes: Set = ["application/pkix-cert", "application/x-x509-ca-cert"]
    private static let certificateEndings: [StaticString] = [".crt", ".cer", ".der", ".p7c", ".p7b"]

    static func matches(_ request: CapturedRequest, to address: RequestAddress) -> Bool {
        let site = site(of: address.host)
        if proxyHosts.contains(site) || isSystemAgent(request.userAgent) { return true }

        // The system sends no credentials.
        guard request.credentials.isEmpty else { return false }
        let path = address.tail.slice(
            to: address.tail.firstIndex { byte in byte.isAny(of: "?#") } ?? address.tail.count)
        let page = site + (path.ends(with: "/") ? path.slice(to: path.count - 1) : path).text
        if isAllThatIsServed(by: address.host) || knownPages.contains(page) { return true }

        guard address.scheme == .http, !request.opensTunnel else { return false }
        if checksRevocation(request, path: path) { return true }

        // An app may also fetch a certificate in order to pin it, but its request then has a User-Agent header.
        guard request.userAgent == nil, path.count == address.tail.count else { return false }
        return fetchesCertificate(request, path: path) || asksResponder(request, at: address.host, path: path)
    }

    /// Whether the host serves only system requests, so that its name alone identifies them.
    static func isAllThatIsServed(by host: Host) -> Bool {
        connectivityHosts.contains(site(of: host)) || authorityDomains.contains(where: host.isWithin)
    }

    private static func site(of host: Host) -> String {
        let name = host.nameWithoutTrailingDot
        return name.hasPrefix("www.") ? String(name.dropFirst("www.".count)) : name
    }

    /// Matches user agents such as `com.apple.trustd/3.0` and `CaptiveNetworkSupport-481 wispr`.
    private static func isSystemAgent(_ agent: String?) -> Bool {
        guard let agent else { return false }
        return systemAgents.contains(agent.prefix { character in !"/- ".contains(character) }.lowercased())
    }

    private static func checksRevocation(_ request: CapturedRequest, path: Bytes) -> Bool {
        let types = [request.bodyType, request.responseType].compactMap(\.self)
        return types.contains(where: revocationTypes.contains) || path.endsIgnoringCase(with: ".crl")
            || OCSPRequest.isEncoded(in: path.percentDecoded)
    }

    private static func fetchesCertificate(_ request: CapturedRequest, path: Bytes) -> Bool {
        guard request.method == nil || request.method == "GET" else { return false }
        if let type = request.responseType, certificateTypes.contains(type) { return true }
        return certificateEndings.contains { ending in path.endsIgnoringCase(with: ending) }
    }

    /// Recognizes an OCSP request in a capture without headers. Its path is `/` or a short name such as `/gts1c3`.
    private static func asksResponder(_ request: CapturedRequest, at host: Host, path: Bytes) -> Bool {
        let role = host.name.components(separatedBy: ".")[0].prefix { character in !character.isNumber }
        guard role == "ocsp", host.ancestors.count > 1, request.bodyType == nil, request.responseType == nil else {
            return false
        }
        let name = path.slice(from: 1)
        return name.isEmpty || name.starts(with: "ocsp") || (!name.contains("/") && name.contains(where: \.isDigit))
    }
}

/// The start of an OCSP request in DER, which a GET carries in its path as Base64.
private enum OCSPRequest {
    private static let sequenceTag: UInt8 = 0x30
    private static let versionTag: UInt8 = 0xA0
    /// A DER length byte with this value means that the length is in the next byte.
    private static let oneLengthByteFollows: UInt8 = 0x81
    /// The number of Base64 characters that cover the first three DER headers.
    private static let headLength = 12

    static func isEncoded(in path: Bytes) -> Bool {
        path.indices.contains { offset in
            // In Base64, data that starts with a SEQUENCE tag starts with "M".
            guard path.matches("/M", at: offset) else { return false }
            let digits = path.slice(from: offset + 1, to: offset + 1 + headLength)
            return Base64.decode(digits.text).map { head in isStart(Bytes(head)) } ?? false
        }
    }

    /// Matches two nested SEQUENCEs, the inner one starting with a version or with the list of certificates to check.
    private static func isStart(_ der: Bytes) -> Bool {
        guard let outer = content(ofSequence: der), let inner = content(ofSequence: outer) else { return false }
        return inner.first == sequenceTag || inner.first == versionTag
    }

    private static func content(ofSequence der: Bytes) -> Bytes? {
        guard der.first == sequenceTag else { return nil }
        let afterTag = der.slice(from: 1)
        return afterTag.slice(from: afterTag.first == oneLengthByteFollows ? 2 : 1)
    }
}

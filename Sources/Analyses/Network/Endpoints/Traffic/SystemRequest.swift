import Captures
import CheckedBytes
import Hosts
import Strings
import Support

/// Tells the requests that the system or a proxy makes from the app's own. A host that merely looks like a
/// certificate authority's is never enough.
enum SystemRequest {
    /// The first word of a user agent, in lower case.
    private static let systemAgents: Set = [
        "com.apple.trustd", "trustd", "securityd", "ocspd", "captivenetworksupport",
    ]
    /// The hosts at which a proxy serves its own certificate and help.
    private static let proxyHosts: Set = [
        "mitm.it", "chls.pro", "ssl.charles", "control.charles", "proxy.man", "cert.proxyman.io",
        "ipv4.fiddler", "ipv6.fiddler", "fiddler", "burp", "burpsuite", "zap", "amiusing.httptoolkit.tech",
    ]
    /// Hosts that serve nothing but a check for a captive portal.
    private static let connectivityHosts: Set = [
        "captive.apple.com", "netcts.cdn-apple.com", "connectivitycheck.gstatic.com", "connectivitycheck.android.com",
        "detectportal.firefox.com", "msftconnecttest.com", "msftncsi.com", "appleiphonecell.com", "airport.us",
        "ibook.info", "itools.info", "thinkdifferent.us",
    ]
    /// The same, and a proxy's set-up, on hosts that serve other things too.
    private static let knownPages: Set = [
        "apple.com/library/test/success.html", "gstatic.com/generate_204", "google.com/generate_204",
        "clients3.google.com/generate_204", "charlesproxy.com/getssl",
    ]
    /// Domains that serve nothing but revocation data and issuers, at paths that do not show it.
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

        // An app may fetch a certificate too, to pin it, and then the request bears its name.
        guard request.userAgent == nil, path.count == address.tail.count else { return false }
        return fetchesCertificate(request, path: path) || asksResponder(request, at: address.host, path: path)
    }

    /// Whether the host serves nothing but such requests, so that its name alone tells.
    static func isAllThatIsServed(by host: Host) -> Bool {
        connectivityHosts.contains(site(of: host)) || authorityDomains.contains(where: host.isWithin)
    }

    private static func site(of host: Host) -> String {
        let name = host.nameWithoutTrailingDot
        return name.hasPrefix("www.") ? String(name.dropFirst("www.".count)) : name
    }

    /// Such as `com.apple.trustd/3.0` and `CaptiveNetworkSupport-481 wispr`.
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

    /// For a capture without headers. A responder is asked at its root, or at a short name such as `/gts1c3`.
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
    /// A length byte with this value says that one more follows.
    private static let oneLengthByteFollows: UInt8 = 0x81
    /// The digits that hold the first three headers.
    private static let headLength = 12

    static func isEncoded(in path: Bytes) -> Bool {
        path.indices.contains { offset in
            // Base64 writes the tag of a sequence as an M.
            guard path.matches("/M", at: offset) else { return false }
            let digits = path.slice(from: offset + 1, to: offset + 1 + headLength)
            return Base64.decode(digits.text).map { head in isStart(Bytes(head)) } ?? false
        }
    }

    /// A sequence, in it another, and in that a version or the list of certificates.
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

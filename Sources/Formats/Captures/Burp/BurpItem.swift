import CheckedBytes
import Support

/// One request of a Burp export, with its response.
struct BurpItem {
    /// The elements of an item that are read.
    enum Field: String {
        case url, host, port, method, path, request, status, response
        case scheme = "protocol"
    }

    private static let defaultPorts = ["http": "80", "https": "443"]

    private var texts: [Field: String] = [:]
    private var request: HTTPMessage?
    private var response: HTTPMessage?
    /// Whether the item has a request that is neither HTTP nor Base64-encoded HTTP.
    private(set) var hasDamagedRequest = false

    var lacksRequest: Bool { request == nil && !hasDamagedRequest }

    mutating func set(_ field: Field, to content: Bytes, isBase64: Bool) {
        guard !content.trimmed.isEmpty else { return }
        let decoded = isBase64 ? Base64.decode(content.text).map { bytes in Bytes(bytes) } : content
        switch field {
        case .request:
            let message = HTTPMessage(decoded ?? .empty)
            hasDamagedRequest = !message.isRequest
            if message.isRequest { request = message }
        case .response:
            response = HTTPMessage(finalResponseIn: decoded ?? .empty)
        default:
            texts[field] = decoded?.trimmed.text
        }
    }

    /// The item as a HAR entry, so that one reader handles both formats. Nil if the item has no URL.
    var archiveEntry: JSON? {
        guard let url else { return nil }
        let sent = JSON([
            "method": method,
            "url": url,
            "headers": Self.headers(of: request),
            "postData": JSON(["text": request?.body.text]),
        ])
        let answer = JSON(["status": texts[.status] ?? response?.status, "headers": Self.headers(of: response)])
        return JSON(["request": sent, "response": answer])
    }

    private static func headers(of message: HTTPMessage?) -> [JSON]? {
        message?.headers.map { header in JSON(["name": header.name, "value": header.value]) }
    }

    private var method: String? { texts[.method] ?? request?.method }

    /// The URL, with the request's query added if the `url` element leaves it out.
    private var url: String? {
        let target = request?.target ?? .empty
        if method == "CONNECT", !target.isEmpty, !target.starts(with: "/") { return target.text }
        guard let url = urlWithPort else { return nil }
        guard !url.contains(ascii: "?"), let queryStart = target.firstIndex(of: "?") else { return url }
        return url + target.slice(from: queryStart).text
    }

    /// The `url` element with any non-default port added. If it is missing, it is built from the item's other elements.
    private var urlWithPort: String? {
        guard let scheme = texts[.scheme], let host = texts[.host] else { return texts[.url] }
        let origin = "\(scheme)://\(host)"
        let url = texts[.url] ?? origin + (texts[.path] ?? "/")
        guard let port = texts[.port], port != Self.defaultPorts[scheme], url.hasPrefix(origin + "/") else {
            return url
        }
        return "\(origin):\(port)\(url.dropFirst(origin.count))"
    }
}

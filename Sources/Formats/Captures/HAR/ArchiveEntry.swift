import CheckedBytes
import Redaction
import Support

/// One entry of a HAR file. Recorders deviate from the format, so malformed members are recorded and skipped.
struct ArchiveEntry {
    /// An item of `headers`, `cookies`, `queryString` or `params`.
    private struct Pair {
        let name: String
        let value: String
    }

    private let entry: JSON
    /// The names of the members whose type was wrong.
    private(set) var oddMembers: [String] = []

    init(_ entry: JSON) {
        self.entry = entry
    }

    mutating func request(to url: String, number: Int, line: Int) -> CapturedRequest {
        let sent = entry["request"]
        let headers = pairs("headers", of: sent)
        let method = text("method", of: sent)?.uppercased()
        var request = CapturedRequest(number: number, method: method, url: url, line: line)
        request.hostHeader = Self.value(of: "host", in: headers) ?? Self.value(of: ":authority", in: headers)
        request.userAgent = Self.value(of: "user-agent", in: headers)
        request.accept = Self.value(of: "accept", in: headers)
        request.bodyType =
            Self.mediaType(Self.value(of: "content-type", in: headers))
            ?? Self.mediaType(sent?["postData"]?["mimeType"]?.string)

        let response = entry["response"]
        request.wasAnswered = isAnswer(response)
        request.responseType =
            Self.mediaType(response?["content"]?["mimeType"]?.string)
            ?? Self.mediaType(Self.value(of: "content-type", in: pairs("headers", of: response)))

        let address = Bytes(url.utf8)
        let isEncrypted = address.startsIgnoringCase(with: "https:") || address.startsIgnoringCase(with: "wss:")
        if !isEncrypted, !request.opensTunnel {
            request.credentials = credentials(inURL: address) + credentials(in: headers) + credentialsInBody()
            request.credentials = request.credentials.uniqued()
        }
        return request
    }

    /// Whether the server responded. Recorders write a status of 0 or -1, or none, when nothing came back. An
    /// unreadable status counts as a response, so that no finding is hidden.
    private mutating func isAnswer(_ response: JSON?) -> Bool {
        guard let response, response != .null else { return false }
        let status = response.members == nil ? response : response["status"]
        guard let status, status != .null else { return false }
        guard let code = status.integer ?? status.string.flatMap({ text in Int(text) }) else {
            oddMembers.append("response")
            return true
        }
        return code > 0
    }
}

// MARK: Credentials

extension ArchiveEntry {
    private mutating func credentials(inURL url: Bytes) -> [CredentialField] {
        var rest = url.slice(from: url.firstIndex(of: "://").map { end in end + "://".utf8.count } ?? 0)
        var found: [CredentialField] = []
        if let atSign = UserInfo.end(in: rest) {
            if atSign > 0 { found.append(.userInfo) }
            rest = rest.slice(from: atSign + 1)
        }

        // A fragment is never sent.
        rest = rest.slice(to: rest.firstIndex(of: "#") ?? rest.count)
        var search = FieldSearch()
        search.search(form: rest.slice(from: rest.firstIndex { byte in byte.isAny(of: "?;") } ?? rest.count))
        for pair in pairs("queryString", of: entry["request"]) { search.search(name: pair.name, value: pair.value) }
        return found + search.names.map { name in .query(Self.shown(name)) }
    }

    private mutating func credentials(in headers: [Pair]) -> [CredentialField] {
        var found: [CredentialField] = []
        for header in headers where !FieldSearch.isBlank(header.value) {
            switch header.name.lowercased() {
            // This header is meant for the proxy that made the recording.
            case "proxy-authorization": continue
            case "cookie": found.append(.header("Cookie"))
            case "authorization": found.append(.header("Authorization"))
            default: if CredentialName.matches(header.name) { found.append(.header(Self.shown(header.name))) }
            }
        }
        if !pairs("cookies", of: entry["request"]).isEmpty { found.append(.header("Cookie")) }
        return found
    }

    private mutating func credentialsInBody() -> [CredentialField] {
        let body = entry["request"]?["postData"]
        var search = FieldSearch()
        for pair in pairs("params", of: body) { search.search(name: pair.name, value: pair.value) }
        if let content = body?.string ?? text("text", of: body) {
            let isBase64 = (body?["encoding"] ?? body?["_encoding"])?.string == "base64"
            let decoded = isBase64 ? Base64.decode(content) : nil
            search.search(body: Bytes(decoded ?? Array(content.utf8)))
        }
        for message in entry["_webSocketMessages"]?.elements ?? [] where message["type"]?.string == "send" {
            search.search(body: Bytes((message["data"]?.string ?? "").utf8))
        }
        return search.names.map { name in .body(Self.shown(name)) }
    }

    /// A name may have a token built into it, as in `session[9f8e7d6c5b4a3210][token]`.
    private static func shown(_ name: String) -> String {
        TokenShape.matches(name, minRunLength: TokenShape.minRunLengthAmongWords) ? URLMask.mask : name
    }
}

// MARK: Reading members

extension ArchiveEntry {
    private mutating func text(_ name: String, of parent: JSON?) -> String? {
        guard let value = parent?[name], value != .null else { return nil }
        if value.string == nil { oddMembers.append(name) }
        return value.string
    }

    /// Reads a list of names and values, or the plain object that some recorders write for it.
    private mutating func pairs(_ name: String, of parent: JSON?) -> [Pair] {
        guard let list = parent?[name], list != .null else { return [] }
        if let members = list.members {
            return members.map { member in Pair(name: member.key, value: Self.text(of: member.value)) }
        }
        var pairs: [Pair] = []
        for item in list.elements ?? [] {
            guard let itemName = item["name"]?.string else { continue }
            pairs.append(Pair(name: itemName, value: Self.text(of: item["value"] ?? .null)))
        }
        if pairs.count != list.elements?.count { oddMembers.append(name) }
        return pairs
    }

    private static func text(of value: JSON) -> String {
        value.string ?? value.text()
    }

    private static func value(of name: StaticString, in headers: [Pair]) -> String? {
        headers.first { header in Bytes(header.name.utf8).equalsIgnoringCase(name) }?.value
    }

    private static func mediaType(_ contentType: String?) -> String? {
        let type = contentType?.prefix { character in character != ";" && character != " " } ?? ""
        return type.isEmpty ? nil : type.lowercased()
    }
}

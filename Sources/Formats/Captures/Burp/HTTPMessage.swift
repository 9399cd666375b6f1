import CheckedBytes
import Support

/// A request or a response in the syntax of HTTP/1, in which Burp also writes HTTP/2.
struct HTTPMessage {
    struct Header {
        let name: String
        var value: String
    }

    private static let interimStatuses: Set = ["100", "102", "103"]

    private let startLine: Bytes
    private(set) var headers: [Header] = []
    private let bodyAsSent: Bytes

    init(_ content: Bytes) {
        var rest = content.slice(from: content.firstIndex { byte in !byte.isSpace } ?? content.count)
        startLine = rest.takeLine()
        while case let line = rest.takeLine(), !line.isEmpty {
            let continuesHeader = line[0].isSpace && !headers.isEmpty
            if continuesHeader {
                headers[headers.count - 1].value += line.trimmed.text
            } else if let colon = line.firstIndex(of: ":", from: 1) {
                // The search starts at offset 1, since an HTTP/2 pseudo-header begins with a colon.
                let value = line.slice(from: colon + 1).trimmed
                headers.append(Header(name: line.slice(to: colon).trimmed.text, value: value.text))
            }
        }
        bodyAsSent = rest
    }

    /// The response that follows any interim ones, such as `100 Continue`.
    init(finalResponseIn content: Bytes) {
        self.init(content)
        while Self.interimStatuses.contains(status), !bodyAsSent.isEmpty { self = HTTPMessage(bodyAsSent) }
    }

    /// A body without any headers means that the line endings were damaged, and the headers were read as the body.
    var isRequest: Bool { !target.isEmpty && (!headers.isEmpty || bodyAsSent.trimmed.isEmpty) }

    var method: String { startLine.slice(to: startLine.firstIndex(of: " ") ?? 0).text }

    /// A request's path and query, its whole URL, or the `host:port` of a tunnel.
    var target: Bytes { afterFirstWord.slice(to: afterFirstWord.firstIndex(of: " HTTP/") ?? .max) }

    /// A response's code, as written.
    var status: String { afterFirstWord.slice(to: afterFirstWord.firstIndex(of: " ") ?? .max).text }

    var body: Bytes {
        let isChunked = headers.contains { header in
            header.name.lowercased() == "transfer-encoding" && header.value.lowercased().hasSuffix("chunked")
        }
        return isChunked ? Self.joiningChunks(of: bodyAsSent) : bodyAsSent
    }

    private var afterFirstWord: Bytes {
        startLine.slice(from: startLine.firstIndex(of: " ") ?? startLine.count).trimmed
    }

    /// Decodes a chunked body. From the first invalid chunk on, the rest is kept unchanged so that it is still
    /// searched.
    private static func joiningChunks(of body: Bytes) -> Bytes {
        var joined: [UInt8] = []
        var rest = body
        while !rest.isEmpty {
            let unread = rest
            guard let size = chunkSize(in: rest.takeLine()) else { return Bytes(joined + unread) }
            joined += rest.slice(to: size)
            rest = rest.slice(from: size)
            joined += rest.takeLine()
        }
        return Bytes(joined)
    }

    private static func chunkSize(in line: Bytes) -> Int? {
        let digits = line.slice(to: line.firstIndex(of: ";") ?? line.count).trimmed
        return UInt32(digits.text, radix: 16).map(Int.init)
    }
}

import CheckedBytes
import Hosts
import Networking
import Servers
import Support

/// Tests how a server responds to plain HTTP. It requests only `/`, and does not follow redirects.
struct HTTPSurvey: Sendable {
    /// Reading stops after this many bytes, even if the response headers have not ended.
    private static let headLimit = 16 * 1024
    private static let locationHeader = "location:"

    let dialer: Dialer

    /// Nil if the host resolves to an address that is out of scope.
    func ask(_ host: Host, port: Int) -> ServerReading.HTTPAnswer? {
        let request = Self.request(for: host, port: port)
        do throws(ProbeFailure) {
            var line = try dialer.dial(host, port: port)
            return try ProbeFailure.wrapping { () throws(NetworkError) in
                try line.withConnection { connection in Self.answer(to: request, over: connection) }
            }
        } catch {
            switch error {
            case .outOfBounds: return nil
            case .network(.timedOut): return .timedOut
            default: return .closed
            }
        }
    }

    private static func request(for host: Host, port: Int) -> String {
        let authority = port == DefaultPort.http ? host.nameInURL : "\(host.nameInURL):\(port)"
        let lines = ["GET / HTTP/1.1", "Host: \(authority)", "User-Agent: ipa-audit", "Connection: close"]
        return lines.joined(separator: "\r\n") + "\r\n\r\n"
    }

    /// Reads what the server sends until its headers have ended.
    private static func answer(to request: String, over connection: Connection) -> ServerReading.HTTPAnswer {
        var received: [UInt8] = []
        do {
            try connection.write(Array(request.utf8))
            while received.count < headLimit, !Bytes(received).contains("\r\n\r\n") {
                let bytes = try connection.read()
                guard !bytes.isEmpty else { break }
                received += bytes
            }
        } catch {
            if error.isTimeout { return meaning(ofStalled: Bytes(received)) }
        }
        return meaning(of: Bytes(received).text)
    }

    /// Classifies a stalled response by the complete lines received so far, if they are conclusive.
    private static func meaning(ofStalled received: Bytes) -> ServerReading.HTTPAnswer {
        guard let lastLineEnd = received.lastIndex(of: "\n") else { return .timedOut }
        return meaning(of: received.slice(to: lastLineEnd).text, isWhole: false)
    }

    private static func meaning(of head: String, isWhole: Bool = true) -> ServerReading.HTTPAnswer {
        let lines = head.lowercased().components(separatedBy: "\n")
        let statusLine = lines[0]
        guard statusLine.hasPrefix("http/") else { return .closed }

        let statusCode = statusLine.components(separatedBy: " ").dropFirst().first ?? ""
        guard statusCode.hasPrefix("3") else { return .served }
        guard let header = lines.first(where: { line in line.hasPrefix(locationHeader) }) else {
            return isWhole ? .served : .timedOut
        }
        let destination = header.dropFirst(locationHeader.count).drop(while: \.isWhitespace)
        return destination.hasPrefix("https://") ? .redirectsToHTTPS : .redirectsElsewhere
    }
}

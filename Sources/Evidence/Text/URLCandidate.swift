import Support
import TransportPolicy

/// A web URL found in bytes, before anything is known of how it stands.
struct URLCandidate {
    private static let longest = 2048
    private static let separators: [StaticString] = ["://", #":\/\/"#, #":\\/\\/"#, #":\u002f\u002f"#]
    private static let schemes: [StaticString] = ["https", "http", "wss", "ws"]

    let scheme: StaticString
    let start: Int
    private let authorityStart: Int

    var colon: Int { start + scheme.utf8CodeUnitCount }

    /// Nil unless the colon at `colon` follows a web scheme and precedes two slashes, escaped or not.
    init?(in text: Bytes, colon: Int) {
        guard let separator = Self.separators.first(where: { text.hasIgnoringCase($0, at: colon) }),
            let scheme = Self.schemes.first(where: { text.hasIgnoringCase($0, at: colon - $0.utf8CodeUnitCount) })
        else { return nil }
        self.scheme = scheme
        start = colon - scheme.utf8CodeUnitCount
        authorityStart = colon + separator.utf8CodeUnitCount
        // "news://" is no web socket.
        if scheme.bytes[0] == "w", text.at(start - 1).isLetter { return nil }
    }

    /// Where the characters that a URL can hold run out.
    func end(in text: Bytes, asciiOnly: Bool) -> Int {
        let limit = min(text.count, start + Self.longest)
        var offset = authorityStart
        var parentheses = 0
        while offset < limit {
            switch text[offset] {
            case 0...0x20, 0x7F, "\"", "'", "`", "<", ">": return offset
            case 0x80... where asciiOnly: return offset
            case "\\"
            where text.at(offset + 1) != "/" && !text.has(#"\\/"#, at: offset) && !text.has(#"\u"#, at: offset):
                return offset
            case "(": parentheses += 1
            case ")" where parentheses == 0: return offset
            case ")": parentheses -= 1
            default: break
            }
            offset += 1
        }
        return offset
    }

    /// The URL as it is meant, without the escapes of the file that holds it.
    func unescaped(in text: Bytes, end: Int) -> [UInt8] {
        var url = Array(scheme.bytes) + "://".utf8
        var offset = authorityStart
        while offset < end {
            if text.hasIgnoringCase(#"\u002f"#, at: offset) {
                url.append(UInt8(ascii: "/"))
                offset += 6
            } else if text.has(#"\u0026"#, at: offset) || text.has("&amp;", at: offset) {
                url.append(UInt8(ascii: "&"))
                offset += text[offset] == "&" ? 5 : 6
            } else {
                if text[offset] != "\\" || text.at(offset + 1) == "u" { url.append(text[offset]) }
                offset += 1
            }
        }
        return url
    }

    /// Where the host starts, after any user and password. The `@` of `%@` is a placeholder.
    static func hostStart(in authority: Bytes) -> Int {
        authority.indices.last { authority[$0] == "@" && authority.at($0 - 1) != "%" }.map { $0 + 1 } ?? 0
    }
}

/// Where an unescaped URL leads.
struct Destination {
    let host: Host
    let port: Int?
    /// In lower case, without query or fragment.
    let path: String

    /// A templated host such as `%@.example.com` becomes `*.example.com`.
    init?(url: Bytes) {
        let rest = url.part((url.find("://") ?? 0) + 3)
        let authorityEnd = rest.firstIndex { $0 == "/" || $0 == "?" || $0 == "#" } ?? rest.count
        let place = rest.part(URLCandidate.hostStart(in: rest.part(0, authorityEnd)), authorityEnd)
        let tail = rest.part(authorityEnd)
        path = tail.part(0, tail.firstIndex { $0 == "?" || $0 == "#" } ?? tail.count).text.lowercased()

        let isBracketed = place.at(0) == "[" && place.part(1, 6).contains(UInt8(ascii: ":"))
        let nameEnd = place.find(UInt8(ascii: isBracketed ? "]" : ":")) ?? place.count
        let digits = place.part(nameEnd + (isBracketed ? 2 : 1)).prefix(while: \.isDigit)
        port = UInt16(String(decoding: digits, as: UTF8.self)).map(Int.init)
        let name = place.part(isBracketed ? 1 : 0, nameEnd)
        guard let text = isBracketed ? name.text : Self.name(in: name, keepsDot: !tail.isEmpty) else { return nil }
        host = Host(text)
        if isBracketed, host.address == nil { return nil }
    }

    private static func name(in text: Bytes, keepsDot: Bool) -> String? {
        var name = text
        var prefix = ""
        if let last = text.lastIndex(where: { "%@${}[]*".utf8.contains($0) }),
            let dot = text.find(UInt8(ascii: "."), from: last),
            text.part(dot + 1, text.count - 1).contains(UInt8(ascii: "."))
        {
            name = text.part(dot + 1)
            prefix = "*."
        }
        let whole = name.count
        name = name.part(0, name.firstIndex { !$0.isHostCharacter } ?? name.count)
        // A dot that ends a sentence, or stands before a placeholder, is not the host's.
        if name.last == UInt8(ascii: "."), !keepsDot || name.count < whole {
            if text.at(name.count) == "%" || text.at(name.count) == "$" || text.at(name.count) == "{" { return nil }
            name = name.part(0, name.count - 1)
        }
        guard name.count <= 253, name.at(0).isAlphanumeric, name.find("..") == nil else { return nil }
        return prefix + name.text
    }

    private static let mediaExtensions: Set = [
        "m3u8", "m3u", "pls", "mp3", "mp4", "m4a", "m4v", "m4b", "mov", "aac", "wav", "aiff", "caf", "flac", "ts",
        "3gp",
    ]

    var namesMedia: Bool { path.holds(".") && Self.mediaExtensions.contains(path.components(".").last ?? "") }

    /// Whether a server could stand behind the host. This turns away `http://www.years` and `http://interested`.
    var isPlausible: Bool {
        if let address = host.address { return !address.isNoDestination }
        guard let parent = host.ancestors.first, !parent.isEmpty else { return host.name == "localhost" }
        let unregistered = [
            "local", "localhost", "onion", "internal", "test", "invalid", "example", "lan", "corp", "home",
        ]
        guard host.hasKnownSuffix || unregistered.contains(host.lastLabel) else { return false }
        return !host.name.hasPrefix("www.") || parent.holds(".")
    }
}

extension UInt8 {
    var isHostCharacter: Bool { isAlphanumeric || self == "." || self == "-" || self == "_" }
}

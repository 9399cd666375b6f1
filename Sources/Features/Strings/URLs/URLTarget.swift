import CheckedBytes
import Hosts
import Support

/// The host, port and path of an unescaped URL.
package struct URLTarget {
    /// What DNS allows, in bytes.
    static let maxHostNameLength = 253

    /// A templated host, such as `%@.example.com`, becomes `*.example.com`.
    let host: Host
    let port: Int?
    /// In lower case, without query or fragment.
    let path: String

    /// Nil if no host can be read from it.
    package init?(url: Bytes) {
        let schemeEnd = url.firstIndex(of: URLParts.schemeSeparator) ?? 0
        let parts = URLParts(afterScheme: url.slice(from: schemeEnd + URLParts.schemeSeparator.utf8CodeUnitCount))
        let hostAndPort = parts.hostAndPort

        if Self.startsWithIPv6Address(hostAndPort) {
            let bracket = hostAndPort.firstIndex(of: "]") ?? hostAndPort.count
            host = Host(hostAndPort.slice(from: 1, to: bracket).text)
            guard host.address != nil else { return nil }
            port = Self.port(in: hostAndPort, afterColon: bracket + 1)
        } else {
            let colon = hostAndPort.firstIndex(of: ":") ?? hostAndPort.count
            guard let name = Self.hostName(in: hostAndPort.slice(to: colon), endsURL: parts.tail.isEmpty) else {
                return nil
            }
            host = Host(name)
            port = Self.port(in: hostAndPort, afterColon: colon)
        }

        let pathEnd = parts.tail.firstIndex { byte in byte.isAny(of: "?#") } ?? parts.tail.count
        path = parts.tail.slice(to: pathEnd).text.lowercased()
    }
}

// MARK: Reading the host and the port

extension URLTarget {
    /// The maximum number of digits in one group of an IPv6 address.
    private static let maxIPv6GroupLength = 4
    /// In UTF-8, the letters beyond ASCII start from this byte.
    private static let firstLeadOfLetters: UInt8 = 0xC3

    /// A bracket may also open a placeholder, as in `[host].example.com`. Only an address has a colon in its first few
    /// bytes.
    private static func startsWithIPv6Address(_ text: Bytes) -> Bool {
        guard text.byte(at: 0) == "[", let colon = text.firstIndex(of: ":") else { return false }
        return colon <= 1 + maxIPv6GroupLength
    }

    private static func port(in text: Bytes, afterColon colon: Int) -> Int? {
        let digits = text.slice(from: colon + 1).prefix(while: \.isDigit)
        return UInt16(String(decoding: digits, as: UTF8.self)).map(Int.init)
    }

    private static func hostName(in text: Bytes, endsURL: Bool) -> String? {
        let domain = domainAfterPlaceholder(in: text)
        let written = domain ?? text
        let nameEnd = written.firstIndex { byte in byte.isASCII && !byte.isHostCharacter } ?? written.count
        var name = written.slice(to: nameEnd)

        // A trailing dot belongs to the host only if a path follows. Otherwise it ends a sentence, or precedes a
        // placeholder.
        let precedesPath = !endsURL && nameEnd == written.count
        if name.ends(with: "."), !precedesPath {
            let precedesPlaceholder = written.byte(at: nameEnd).isAny(of: "%${")
            if precedesPlaceholder { return nil }
            name = name.slice(to: nameEnd - 1)
        }

        guard isWellFormed(name) else { return nil }
        return domain == nil ? name.text : "*." + name.text
    }

    /// The labels that follow the last placeholder, if there are at least two.
    private static func domainAfterPlaceholder(in text: Bytes) -> Bytes? {
        guard let placeholder = text.lastIndex(where: { byte in byte.isAny(of: "%@${}[]*") }),
            let dot = text.firstIndex(of: ".", from: placeholder)
        else { return nil }
        let domain = text.slice(from: dot + 1)
        let hasInnerDot = domain.slice(to: domain.count - 1).contains(".")
        return hasInnerDot ? domain : nil
    }

    private static func isWellFormed(_ name: Bytes) -> Bool {
        let first = name.byte(at: 0)
        let startsWithLabel = first.isAlphanumeric || first >= firstLeadOfLetters
        return startsWithLabel && name.count <= maxHostNameLength && !name.contains("..")
    }
}

// MARK: Classifying the target

extension URLTarget {
    private static let mediaExtensions: Set = [
        "m3u8", "m3u", "pls", "mp3", "mp4", "m4a", "m4v", "m4b", "mov", "aac", "wav", "aiff", "caf", "flac", "ts",
        "3gp",
    ]
    /// Last labels that are in common use, although they are not registered top-level domains.
    private static let unregisteredSuffixes = [
        "local", "localhost", "onion", "internal", "test", "invalid", "example", "lan", "corp", "home",
    ]

    /// Whether the path names audio, video or a playlist.
    package var namesMedia: Bool {
        path.contains(ascii: ".") && Self.mediaExtensions.contains(path.lastComponent(separatedBy: "."))
    }

    /// Whether the host could be a real server. This rejects `http://www.years` and `http://interested`.
    var isPlausible: Bool {
        if let address = host.address {
            return !address.isNoDestination
        }
        guard let parent = host.ancestors.first, !parent.isEmpty else {
            return host.name == "localhost"
        }
        guard host.hasKnownSuffix || Self.unregisteredSuffixes.contains(host.lastLabel) else { return false }
        // Many words are top-level domains too, so that `www.style` has a known suffix.
        let isWordAfterWWW = host.name.hasPrefix("www.") && !parent.contains(ascii: ".")
        return !isWordAfterWWW
    }
}

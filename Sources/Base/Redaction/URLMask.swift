import CheckedBytes
import Support

/// Hides possible credentials in a URL, so that a report can be shared. Masking is idempotent.
package enum URLMask {
    package static let mask = "***"
    private static let maxURLLength = 200
    private static let schemeSeparator: StaticString = "://"
    /// `?` and `#` in a path that was percent-encoded whole, once or twice.
    private static let encodedSeparators: [StaticString] = ["%3f", "%23", "%253f"]
    /// Values that a format string fills in, and that are therefore no secret.
    private static let placeholders = ["", "%@", "%s", "%d", "%ld"]
    /// The parameters of an associated domain, which say where its file is fetched from.
    private static let publicParameters = ["mode=developer", "mode=managed", "mode=developer+managed"]
    /// From this length, a run of mixed characters in a parameter's name is treated as a token.
    private static let minLengthOfTokenAsName = 8
    /// A parameter without a value is treated as a flag up to this length, and as a secret beyond it.
    private static let maxFlagLength = 12
    /// A shorter path segment after `/token/` is treated as a version or similar, and not as a secret.
    private static let minAnnouncedSecretLength = 6

    /// Masks the user and password, every value in the query and the fragment, and the parts of the path that look like
    /// tokens or personal data.
    package static func masked(_ url: String) -> String {
        maskedInFull(Bytes(url.utf8)).masked.truncated(to: maxURLLength)
    }

    /// Masks a plist's key if it is written like a URL, with or without a scheme. A report would do that too, but only up
    /// to the first space.
    package static func maskedIfURL(_ name: String) -> String {
        // Nearly every name is a plain key or host.
        guard name.utf8.contains(where: { byte in byte.isAny(of: "/?@") }) else { return name }
        let text = Bytes(name.utf8)
        let head = text.slice(to: text.firstIndex { byte in byte.isAny(of: "/?@") } ?? text.count)
        let startsWithHost = head.contains(".") && text.byte(at: head.count) != "@"
        return startsWithHost || text.contains(":") ? maskedInFull(text) : name
    }

    /// A parameter's name, unless it looks like a secret itself.
    private static func maskedName(_ name: String) -> String {
        TokenShape.matches(name, minRunLength: minLengthOfTokenAsName) ? mask : name
    }

    static func maskedInFull(_ url: Bytes) -> String {
        guard !url.isEmpty else { return "" }
        let authorityStart = startOfAuthority(in: url)
        var result = url.slice(to: authorityStart).text
        var rest = url.slice(from: authorityStart)
        if let atSign = UserInfo.end(in: rest) {
            result += mask + "@"
            rest = rest.slice(from: atSign + 1)
        }

        let encodedStart = startOfEncodedQuery(in: rest)
        let plain = rest.slice(to: encodedStart ?? rest.count)
        let hostEnd = endOfHost(in: plain)
        let pathEnd = (hostEnd..<plain.count).first { offset in plain[offset].isAny(of: "?#;&") } ?? plain.count
        result += maskedHostAndPort(plain.slice(to: hostEnd))
        result += maskedPath(plain.slice(from: hostEnd, to: pathEnd).text)
        result += maskedParameters(plain.slice(from: pathEnd))
        return encodedStart == nil ? result : result + "%3F" + mask
    }

    /// Zero if the URL has no scheme. A later `://`, as in a query, does not end a scheme.
    private static func startOfAuthority(in url: Bytes) -> Int {
        let schemeEnd = url.firstIndex { byte in !byte.isAlphanumeric && !byte.isAny(of: " +-") } ?? url.count
        return url.matches(schemeSeparator, at: schemeEnd) ? schemeEnd + schemeSeparator.utf8CodeUnitCount : 0
    }

    /// Parameters may follow a host without a slash, as in `a.com;key=value`.
    private static func endOfHost(in text: Bytes) -> Int {
        let authority = text.slice(to: text.firstIndex { byte in byte.isAny(of: "/?#") } ?? text.count)
        guard authority.contains("=") else { return authority.count }
        return authority.firstIndex { byte in byte.isAny(of: ";&") } ?? authority.count
    }

    /// The offset of the first of `encodedSeparators`. Nil if there is none before a literal `?` or `#`.
    private static func startOfEncodedQuery(in text: Bytes) -> Int? {
        for offset in text.indices {
            if text[offset].isAny(of: "?#") { return nil }
            guard text[offset] == "%" else { continue }
            if encodedSeparators.contains(where: { mark in text.matchesIgnoringCase(mark, at: offset) }) {
                return offset
            }
        }
        return nil
    }

    /// A non-numeric port is masked: it is the start of a password in a URL that a quotation mark cut short.
    private static func maskedHostAndPort(_ text: Bytes) -> String {
        guard let colon = text.firstIndex(of: ":"), colon == text.lastIndex(of: ":"),
            !UserInfo.isPort(text.slice(from: colon + 1))
        else { return text.text }
        return text.slice(to: colon).text + ":" + mask
    }

    private static func maskedPath(_ path: String) -> String {
        var shown: [String] = []
        var previous = ""
        for segment in path.components(separatedBy: "/") {
            let isSecret =
                TokenShape.matches(segment, minRunLength: TokenShape.minRunLengthAmongWords)
                || isAnnounced(segment, by: previous) || PersonalData.isInSegment(segment, after: previous)
            shown.append(isSecret ? mask : segment)
            previous = segment
        }
        return shown.joined(separator: "/")
    }

    /// Whether the previous segment marks this segment as a secret, as in `/token/x7k2p9`, but not `/token/refresh`,
    /// `/auth/oauth2` or `/password/reset2.php`.
    private static func isAnnounced(_ segment: String, by previous: String) -> Bool {
        guard segment.utf8.count >= minAnnouncedSecretLength, segment.utf8.contains(where: \.isDigit),
            !segment.contains(ascii: "."), previous != "auth"
        else { return false }
        return previous == "key" || CredentialName.matches(previous)
    }

    /// `text` is a sequence of parameters, each preceded by its separator.
    private static func maskedParameters(_ text: Bytes) -> String {
        var result = ""
        var rest = text
        var followsValue = false
        while !rest.isEmpty {
            let separator = rest.slice(to: 1)
            rest = rest.slice(from: 1)
            let parameter = rest.slice(to: rest.firstIndex { byte in byte.isAny(of: "&;#") } ?? rest.count)
            rest = rest.slice(from: parameter.count)

            // A `#` or `;` may be part of the previous value, as in `password=ab#cd`.
            let continuesValue =
                followsValue && !separator.equals("&") && !parameter.isEmpty && !parameter.contains("=")
            result += separator.text + (continuesValue ? mask : maskedParameter(parameter))
            followsValue = continuesValue || parameter.contains("=")
        }
        return result
    }

    private static func maskedParameter(_ parameter: Bytes) -> String {
        guard let equalsSign = parameter.firstIndex(of: "=") else {
            let mixesClasses = parameter.contains(where: \.isDigit) && parameter.contains(where: \.isLetter)
            let isFlag =
                parameter.count <= maxFlagLength && (!mixesClasses || parameter.count < minAnnouncedSecretLength)
            return isFlag ? maskedName(parameter.text) : mask
        }
        let name = parameter.slice(to: equalsSign).text
        let value = parameter.slice(from: equalsSign + 1).text
        let isPaddedBase64 = value == "="
        if isPaddedBase64 { return mask }
        if publicParameters.contains(parameter.text) { return parameter.text }
        return maskedName(name) + "=" + (placeholders.contains(value) ? value : mask)
    }
}

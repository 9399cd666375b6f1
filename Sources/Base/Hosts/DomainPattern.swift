import CheckedBytes
import Redaction
import Support

/// What a key of `NSExceptionDomains` or `NSPinnedDomains` can match.
package struct DomainPattern: Sendable {
    package enum Target: Hashable, Sendable {
        /// A domain, in lower case.
        case name(String)
        case addresses(AddressRange)
        /// An unexpanded build variable in a source plist, which is treated as an unknown public host.
        case variable(String)
        case nothing
    }

    /// What is wrong with a key.
    package enum Flaw: String, Sendable {
        // With a flaw from here to `tooLong`, the key matches nothing.
        case wildcard
        case url
        case port
        case path
        /// An address, and a prefix length that is not valid for it.
        case range
        /// A build variable that the build left unexpanded.
        case variable
        /// A character that no host name has.
        case characters
        case emptyLabel
        case tooLong

        // With a flaw from here on, the key may match, but probably not what its author intended.
        case empty
        case nul
        case upperCase
        case nonASCII
        case trailingDot
    }

    /// The 253 bytes that DNS allows a name, and a trailing dot.
    private static let maxNameLength = 254

    package let target: Target
    /// The most serious flaw, if there is any.
    package let flaw: Flaw?
    /// Whether it is unknown if the key matches. Such a key is never counted as protecting a host, but is counted as
    /// weakening protection.
    package let isUncertain: Bool

    /// `isSource` says that the plist is yet to be built, so that its build variables will still be expanded.
    package init(key: String, isSource: Bool) {
        // ATS reads the key as a C string, which ends at the first NUL.
        let text = key.components(separatedBy: "\0")[0]
        let truncation: Flaw? = key.contains(ascii: "\0") ? .nul : nil

        if text.isPlaceholder, isSource {
            self.init(target: .variable(text.lowercased()), flaw: nil, isUncertain: true)
        } else if text.isPlaceholder {
            self.init(target: .nothing, flaw: .variable)
        } else if let range = AddressRange(text) {
            self.init(target: .addresses(range), flaw: truncation)
        } else if let flaw = Self.fatalFlaw(in: text) {
            self.init(target: .nothing, flaw: flaw)
        } else if let flaw = Self.uncertainSpelling(in: text) {
            self.init(target: .name(text.lowercased()), flaw: truncation ?? flaw, isUncertain: true)
        } else {
            self.init(target: .name(text), flaw: truncation ?? Self.oddEnding(of: text))
        }
    }

    private init(target: Target, flaw: Flaw?, isUncertain: Bool = false) {
        self.target = target
        self.flaw = flaw
        self.isUncertain = isUncertain
    }

    /// The host that the key names exactly, if it names one.
    package var host: Host? {
        switch target {
        case .name(let name), .variable(let name): name.isEmpty ? nil : Host(name)
        case .addresses(let range): range.isSingleAddress ? Host(range.first) : nil
        case .nothing: nil
        }
    }

    /// The domain whose subdomains `NSIncludesSubdomains` would add.
    package var domain: String? {
        switch target {
        case .name(let name), .variable(let name): name
        case .addresses, .nothing: nil
        }
    }

    package var isVariable: Bool {
        guard case .variable = target else { return false }
        return true
    }
}

// MARK: Finding flaws

extension DomainPattern {
    /// The flaw that keeps `text`, which is not an address or a range, from being a host name.
    private static func fatalFlaw(in text: String) -> Flaw? {
        if text.utf8.count > maxNameLength { return .tooLong }
        if text.contains(ascii: "*") { return .wildcard }
        if text.contains(ascii: "/") { return flawOfSlash(in: text) }
        if text.contains(ascii: ":") {
            let isBracketedAddress = text.contains(ascii: "[")
            return isBracketedAddress ? .characters : .port
        }
        if !text.unicodeScalars.allSatisfy(isHostCharacter) { return .characters }

        // The last label is empty after a trailing dot, which is allowed.
        let innerLabels = text.components(separatedBy: ".").dropLast()
        return innerLabels.contains("") ? .emptyLabel : nil
    }

    /// Classifies a key that contains a slash as a URL, an invalid CIDR range or a host with a path.
    private static func flawOfSlash(in text: String) -> Flaw {
        if text.contains("://") { return .url }
        let beforeSlash = text.components(separatedBy: "/")[0]
        let startsLikeRange = AddressRange(beforeSlash + "/0") != nil
        return startsLikeRange ? .range : .path
    }

    private static func isHostCharacter(_ scalar: Unicode.Scalar) -> Bool {
        guard scalar.isASCII else {
            return !scalar.isInvisible && !scalar.properties.isWhitespace
        }
        let byte = UInt8(ascii: scalar)
        return byte.isAlphanumeric || byte.isAny(of: "-_.")
    }

    /// A request names its host in lower-case ASCII, and it is not known that ATS converts a key to that.
    private static func uncertainSpelling(in text: String) -> Flaw? {
        if !text.utf8.allSatisfy(\.isASCII) { return .nonASCII }
        if text.utf8.contains(where: \.isUppercase) { return .upperCase }
        return nil
    }

    /// These keys match only hosts that a URL writes with a trailing dot.
    private static func oddEnding(of text: String) -> Flaw? {
        if text.isEmpty { return .empty }
        if text.hasSuffix(".") { return .trailingDot }
        return nil
    }
}

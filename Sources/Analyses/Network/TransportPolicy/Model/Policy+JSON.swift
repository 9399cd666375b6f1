import Hosts
import Plist
import Redaction
import Support

// The JSON form of a policy in reports. Baselines are such reports, and their policies are restored from this form for
// comparison, so no field may be renamed or change its meaning.

/// The names of the stored fields.
private enum Field {
    // Fields of a policy.
    static let file = "file"
    static let override = "override"
    static let arbitraryLoads = "arbitraryLoads"
    static let arbitraryLoadsCancelled = "arbitraryLoadsCancelled"
    static let webContent = "webContent"
    static let media = "media"
    static let localNetworking = "localNetworking"
    static let exceptions = "exceptions"
    static let pins = "pins"

    // A field of both a policy and a domain exception.
    static let niap = "niapTLSPackage"

    // Fields of both a domain exception and a pinned domain.
    static let key = "key"
    static let subdomains = "subdomains"

    // Fields of a domain exception.
    static let cleartext = "cleartext"
    static let minimumTLS = "minimumTLS"
    static let forwardSecrecy = "forwardSecrecy"
    static let matches = "matches"
    static let subdomainsCertain = "subdomainsCertain"

    // Fields of a pinned domain.
    static let working = "working"
    static let digests = "digests"
}

extension Policy: JSONRepresentable {
    package var json: JSON {
        JSON([
            Field.file: location.file,
            Field.override: override.orNull,
            Field.arbitraryLoads: arbitraryLoads?.value ?? false,
            Field.arbitraryLoadsCancelled: !cancellers.isEmpty,
            Field.webContent: (webContent?.value).orNull,
            Field.media: (media?.value).orNull,
            Field.localNetworking: (localNetworking?.value).orNull,
            Field.niap: niap?.rawValue,
            Field.exceptions: exceptions.entries.map(\.stored),
            Field.pins: pins.domains.map(\.stored),
        ])
    }

    /// Restores the settings that determine a request's effective policy. Pins and config issues are not restored,
    /// since comparisons do not use them. Nil if a required field is missing.
    package init?(json: JSON) {
        guard let allowsArbitraryLoads = json[Field.arbitraryLoads]?.boolean,
            let isCancelled = json[Field.arbitraryLoadsCancelled]?.boolean,
            let storedEntries = json[Field.exceptions]?.elements
        else { return nil }

        // Key locations are not stored, so every setting gets the file as its location.
        let file = KeyLocation(file: json[Field.file]?.string ?? "")

        var entries: [ExceptionEntry] = []
        for stored in storedEntries {
            guard let entry = ExceptionEntry(stored: stored, in: file) else { return nil }
            entries.append(entry)
        }

        self.init(
            override: json[Field.override]?.string,
            location: file,
            arbitraryLoads: Setting(stored: allowsArbitraryLoads, in: file),
            webContent: Setting(stored: json[Field.webContent]?.boolean, in: file),
            media: Setting(stored: json[Field.media]?.boolean, in: file),
            localNetworking: Setting(stored: json[Field.localNetworking]?.boolean, in: file),
            niap: json[Field.niap]?.string.flatMap(NIAPVersion.init),
            cancellers: isCancelled ? [file] : [],
            exceptions: ExceptionTable(entries))
    }
}

extension ExceptionEntry {
    fileprivate var stored: JSON {
        // This field is written only where it is false.
        let subdomainsCertain: Bool? = subdomains?.isCertain == false ? false : nil
        return JSON([
            Field.key: URLMask.maskedIfURL(key),
            Field.subdomains: includesSubdomains,
            Field.cleartext: effectivePolicy.cleartext,
            Field.minimumTLS: effectivePolicy.tlsFloor.rawValue,
            Field.forwardSecrecy: effectivePolicy.forwardSecrecy,
            Field.niap: niap?.rawValue,
            Field.matches: !isDead,
            Field.subdomainsCertain: subdomainsCertain,
        ])
    }

    fileprivate init?(stored: JSON, in file: KeyLocation) {
        guard let key = stored[Field.key]?.string,
            let includesSubdomains = stored[Field.subdomains]?.boolean,
            let cleartext = stored[Field.cleartext]?.boolean,
            let minimumTLS = stored[Field.minimumTLS]?.string.flatMap(TLSVersion.init),
            let forwardSecrecy = stored[Field.forwardSecrecy]?.boolean,
            let matches = stored[Field.matches]?.boolean
        else { return nil }
        let subdomainsCertain = stored[Field.subdomainsCertain]?.boolean ?? true

        self.init(
            key: key,
            // `isSource` matters only to a build variable, which matches only if it came from a source plist.
            pattern: DomainPattern(key: key, isSource: matches),
            location: file,
            subdomains: Setting(value: includesSubdomains, isCertain: subdomainsCertain, location: file),
            insecureHTTP: Setting(stored: cleartext, in: file),
            minimumTLS: Setting(stored: minimumTLS, in: file),
            forwardSecrecy: Setting(stored: forwardSecrecy, in: file),
            niap: stored[Field.niap]?.string.flatMap(NIAPVersion.init))
    }
}

extension PinnedDomain {
    fileprivate var stored: JSON {
        JSON([
            Field.key: URLMask.maskedIfURL(key),
            Field.subdomains: includesSubdomains,
            Field.working: isWorking,
            Field.digests: lists.flatMap(\.digests),
        ])
    }
}

extension Setting {
    /// Nil if no value was stored. A stored value is already the less safe interpretation, so it counts as certain.
    fileprivate init?(stored value: Value?, in file: KeyLocation) {
        guard let value else { return nil }
        self.init(value: value, isCertain: true, location: file)
    }
}

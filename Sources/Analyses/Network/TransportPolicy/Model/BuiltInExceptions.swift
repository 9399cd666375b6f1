import Hosts
import Plist

/// Apple's built-in domain exceptions, which apply unless the app has an exception for the same domain.
///
/// Each includes its subdomains, allows plain HTTP and does not require forward secrecy.
enum BuiltInExceptions {
    private static let minimumTLSByDomain: [String: TLSVersion] = [
        "apple.com": .tls12,
        "setup.icloud.com": .tls12,
        "ls.apple.com": .tls10,
        "gs.apple.com": .tls10,
        "geo.apple.com": .tls10,
        "apple-mapkit.com": .tls10,
        "is.autonavi.com": .tls10,
    ]

    static let byTarget: [DomainPattern.Target: ExceptionEntry] = {
        var entries: [DomainPattern.Target: ExceptionEntry] = [:]
        for (domain, minimumTLS) in minimumTLSByDomain {
            entries[.name(domain)] = entry(for: domain, minimumTLS: minimumTLS)
        }
        return entries
    }()

    /// Sample hosts that together exercise every built-in exception.
    static var sampleHosts: [Host] {
        byTarget.values.flatMap(\.sampleHosts).sorted()
    }

    private static func entry(for domain: String, minimumTLS: TLSVersion) -> ExceptionEntry {
        let nowhere = KeyLocation(file: "")
        return ExceptionEntry(
            key: domain,
            pattern: DomainPattern(key: domain, isSource: false),
            location: nowhere,
            subdomains: Setting(value: true, isCertain: true, location: nowhere),
            insecureHTTP: Setting(value: true, isCertain: true, location: nowhere),
            minimumTLS: Setting(value: minimumTLS, isCertain: true, location: nowhere),
            forwardSecrecy: Setting(value: false, isCertain: true, location: nowhere))
    }
}

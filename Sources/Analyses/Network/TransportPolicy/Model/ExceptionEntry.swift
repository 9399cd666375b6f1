import Hosts
import Plist

/// One entry of `NSExceptionDomains`. A setting is nil where its subkey is absent or can only be ignored.
package struct ExceptionEntry: Sendable {
    /// A range with a shorter prefix is more than one organisation is usually given.
    private static let widestOwnedIPv4Prefix = 16
    private static let widestOwnedIPv6Prefix = 32

    /// The domain, address or range, as the plist spells it.
    package let key: String
    package let pattern: DomainPattern
    package let location: KeyLocation

    package internal(set) var subdomains: Setting<Bool>?
    package internal(set) var insecureHTTP: Setting<Bool>?
    package internal(set) var minimumTLS: Setting<TLSVersion>?
    package internal(set) var forwardSecrecy: Setting<Bool>?
    package internal(set) var certificateTransparency: Setting<Bool>?
    /// The version of the NIAP TLS package that the entry requires.
    package internal(set) var niap: String?
    /// Subkeys spelt with `Temporary` or `ThirdParty`.
    package internal(set) var aliases: [KeyLocation] = []

    /// What the entry grants. Nothing is inherited, so a subkey that it lacks has its default.
    package var effectivePolicy: EffectivePolicy {
        EffectivePolicy(
            cleartext: insecureHTTP?.value ?? false,
            minimumTLS: minimumTLS?.value ?? .tls12,
            forwardSecrecy: forwardSecrecy?.value ?? true)
    }

    /// Only a name has subdomains, whatever the subkey says.
    package var includesSubdomains: Bool {
        subdomains?.value == true && pattern.domain != nil
    }

    /// Whether it matches no host at all.
    package var isDead: Bool {
        pattern.target == .nothing || (namesRootDomain && !includesSubdomains)
    }

    /// Whether it lets some host do more than the default.
    package var isWeakening: Bool {
        !isDead && effectivePolicy.isWeaker(than: .standard)
    }

    /// Whether it names only hosts off the public internet.
    package var isPrivate: Bool {
        if case .addresses(let range) = pattern.target {
            return range.isPrivate
        }
        guard let host = pattern.host, !pattern.isVariable else { return false }
        // A single label such as `com` is a local host, but its subdomains are not.
        return includesSubdomains ? host.isUnderPrivateSuffix : host.isPrivate
    }

    /// Whether it matches some host on the public internet.
    package var isPublic: Bool { !isDead && !isPrivate }

    package var weakensPublicHosts: Bool { isWeakening && !isPrivate }

    /// Whether it keeps ATS on for a public host under a global opt-out.
    package var isOptIn: Bool {
        // A key that may not match earns no such credit. A build variable will match once it is expanded.
        let willMatch = !pattern.isUncertain || pattern.isVariable
        return isPublic && !effectivePolicy.cleartext && willMatch && !namesRootDomain
    }

    /// Whether it covers hosts of owners without number, as `com` with its subdomains does.
    package var isOverbroad: Bool {
        guard isPublic else { return false }
        switch pattern.target {
        case .addresses(let range):
            let widestOwnedPrefix = range.first.isV6 ? Self.widestOwnedIPv6Prefix : Self.widestOwnedIPv4Prefix
            return range.prefix < widestOwnedPrefix
        case .name(let name):
            return includesSubdomains && (namesRootDomain || Host(name).isPublicSuffix)
        case .variable, .nothing:
            return false
        }
    }

    /// Hosts that between them show all that this entry can change.
    package var sampleHosts: [Host] {
        if case .addresses(let range) = pattern.target {
            return range.edges.map(Host.init)
        }
        var hosts: [Host] = []
        if let host = pattern.host {
            hosts.append(host)
        }
        if let domain = pattern.domain {
            hosts.append(Host(anySubdomainOf: domain))
        }
        return hosts
    }

    /// An empty key is no host, but it is the last ancestor of each name that ends in a dot.
    private var namesRootDomain: Bool { pattern.domain == "" }
}

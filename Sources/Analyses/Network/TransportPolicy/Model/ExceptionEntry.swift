import Hosts
import Plist

/// One domain exception in `NSExceptionDomains`. A setting is nil if its subkey is absent or certain to be ignored.
package struct ExceptionEntry: Sendable {
    /// A range with a shorter prefix is larger than what one organisation is usually allocated.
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
    /// The version of the NIAP TLS package that the exception requires.
    package internal(set) var niap: NIAPVersion?
    /// Subkeys that use the legacy `Temporary` or `ThirdParty` spellings.
    package internal(set) var aliases: [KeyLocation] = []

    /// What the exception allows. Nothing is inherited, so a missing subkey has its default value.
    package var effectivePolicy: EffectivePolicy {
        EffectivePolicy(
            cleartext: insecureHTTP?.value ?? false,
            minimumTLS: minimumTLS?.value ?? .tls12,
            forwardSecrecy: forwardSecrecy?.value ?? true)
    }

    /// Always false for an IP address or range, whatever `NSIncludesSubdomains` says.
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

    /// Whether the exception keeps ATS on for a public host while `NSAllowsArbitraryLoads` is in effect.
    package var isOptIn: Bool {
        // A key that may not match does not count as an opt-in. A build variable will match once it is expanded.
        let willMatch = !pattern.isUncertain || pattern.isVariable
        return isPublic && !effectivePolicy.cleartext && willMatch && !namesRootDomain
    }

    /// Whether the exception covers the hosts of many unrelated owners, as `com` with its subdomains does.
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

    /// Sample hosts that together exercise everything that this exception can affect.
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

    /// An empty key names the DNS root: it is not a host, but is the last ancestor of every name that ends in a dot.
    private var namesRootDomain: Bool { pattern.domain == "" }
}

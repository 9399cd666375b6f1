import Bundles
import Endpoints
import Hosts
import Plist
import Strings
import Support
import TransportPolicy

/// Drafts the domain exceptions in `NSExceptionDomains`.
extension Draft {
    mutating func draftEntries() {
        let usesByKey = evidence.hosts(underEntriesOf: original)
        for entry in original.exceptions.entries {
            draft(entry, uses: usesByKey[entry.key, default: []])
        }
    }

    mutating func keep(_ entry: ExceptionEntry, because reason: String) {
        let asWritten = entry.location.value.entries ?? []
        let tidied = Self.subkeys(entry.effectivePolicy, includesSubdomains: entry.includesSubdomains, niap: entry.niap)
        domains[entry.cleanKey] = entry.hasUncertainties ? asWritten : tidied
        reasons[entry.cleanKey] = reason
    }

    /// Adds settings to a host's domain exception. A wildcard host needs an exception on its parent, with subdomains.
    mutating func grant(_ effectivePolicy: EffectivePolicy, to host: Host, niap: NIAPVersion?, because reason: String) {
        let key = host.isWildcard ? host.ancestors[0] : host.name
        let subkeys = Self.subkeys(effectivePolicy, includesSubdomains: host.isWildcard, niap: niap)
        domains[key] = (domains[key, default: []] + subkeys).resolved(keeping: .first)
        reasons[key] = reasons[key] ?? reason
    }

    static func subkeys(_ effectivePolicy: EffectivePolicy, includesSubdomains: Bool, niap: NIAPVersion?)
        -> [PlistEntry]
    {
        var subkeys: [PlistEntry] = []
        if includesSubdomains { subkeys.append(PlistEntry(Key.subdomains, .boolean(true))) }
        subkeys += effectivePolicy.plistEntries
        if let niap { subkeys.append(PlistEntry(Key.entryNIAP, .string(niap.rawValue))) }
        return subkeys
    }

    private mutating func draft(_ entry: ExceptionEntry, uses: [HostEvidence]) {
        if entry.isDead {
            remarks.append(.removedDeadEntry(entry.key))
        } else if !entry.isWeakening {
            if entry.niap == .exempt {
                keep(entry, because: "Kept: it exempts the host from NIAP's package for TLS.")
            } else if entry.effectivePolicy != .standard || entry.niap != nil {
                keep(entry, because: "Kept: it is stricter than the default.")
            }
        } else if entry.isPrivate {
            keep(entry, because: "Kept: it names no public host.")
        } else if uses.isEmpty, coverage.isComplete {
            remarks.append(.changedEntry(entry.key, .unused))
        } else if !canNarrow || !showsNeeds(uses) {
            keep(entry, because: Self.lackOfEvidence)
        } else if entry.hasUncertainties {
            keep(
                entry,
                because: "Kept as written: the app uses it, but iOS may interpret it differently from how it looks.")
        } else {
            narrow(entry, to: uses)
        }
    }

    /// Whether the uses of a domain exception show which settings it needs. If some code could not be read, an App
    /// Privacy Report alone is not enough: it covers only one week, and does not record URL schemes.
    private func showsNeeds(_ uses: [HostEvidence]) -> Bool {
        coverage.isComplete || uses.flatMap(\.references).contains { reference in reference.urlContext != .contacted }
    }

    /// Replaces a domain exception with a separate exception for each host that needs any of its settings.
    private mutating func narrow(_ entry: ExceptionEntry, to uses: [HostEvidence]) {
        var needing: [Host] = []
        for named in uses {
            let witness = named.witnessOfHTTP
            var effectivePolicy = entry.effectivePolicy
            if witness == nil { effectivePolicy.cleartext = false }
            guard effectivePolicy != .standard || entry.niap != nil else { continue }

            var reason = (witness ?? named.best).asReason
            if effectivePolicy.tlsFloor < .tls12 || !effectivePolicy.forwardSecrecy {
                reason += " `ipa-audit probe` shows whether the TLS settings are needed."
            }
            grant(effectivePolicy, to: named.host, niap: entry.niap, because: reason)
            needing.append(named.host)
        }

        if needing.isEmpty {
            remarks.append(.changedEntry(entry.key, .onlyHTTPS))
        } else if needing.map(\.name) != [entry.cleanKey] || entry.includesSubdomains {
            remarks.append(.changedEntry(entry.key, .narrowed(to: needing, hadSubdomains: entry.includesSubdomains)))
        }
    }
}

extension HostEvidence {
    /// A reference showing that the host may be loaded over HTTP. A host name without a scheme counts, unless a capture
    /// has shown the scheme.
    fileprivate var witnessOfHTTP: HostReference? {
        if let url = references.first(where: \.isCleartext) { return url }
        // A tunnel to an unusual port does not show its scheme.
        if let tunnel = references.first(where: { seen in seen.urlContext == .captured && !seen.isURL }) {
            return tunnel
        }
        return best.urlContext == .captured ? nil : references.first { reference in !reference.isURL }
    }
}

extension HostReference {
    /// This reference, worded as the reason for keeping a domain exception for its host.
    var asReason: String {
        switch urlContext {
        case .contacted: "The app contacted \(url), and may have used HTTP."
        case .captured: "The capture has a request for \(url)."
        case .prose, .value: "The app names \(url)."
        }
    }
}

extension ExceptionEntry {
    /// The key up to its first NUL character.
    var cleanKey: String { key.components(separatedBy: "\0")[0] }

    /// Whether a device may interpret this domain exception differently than the policy model does.
    var hasUncertainties: Bool {
        let certainties = [
            subdomains?.isCertain, insecureHTTP?.isCertain, minimumTLS?.isCertain, forwardSecrecy?.isCertain,
        ]
        return pattern.isUncertain || certainties.contains(false)
    }
}

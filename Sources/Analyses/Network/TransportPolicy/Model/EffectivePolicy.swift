import Plist

/// The ATS restrictions that apply to requests to one host.
package struct EffectivePolicy: Hashable, Sendable {
    /// One way in which an effective policy can be weaker than another. The most severe comes first.
    package enum Aspect: CaseIterable, Sendable {
        case cleartext
        case tls
        case forwardSecrecy
        case niap
    }

    /// Whether plain HTTP is allowed.
    package var cleartext: Bool
    /// The oldest TLS version that ATS accepts. Nil where ATS does not apply.
    package var minimumTLS: TLSVersion?
    /// Whether forward secrecy is required.
    package var forwardSecrecy: Bool
    /// Whether servers must also meet NIAP's Functional Package for TLS, which an app can opt in to.
    package var requiresNIAP = false
    /// The oldest TLS version that the system accepts where ATS does not apply.
    private var systemTLS = TLSVersion.tls10

    package init(cleartext: Bool, minimumTLS: TLSVersion?, forwardSecrecy: Bool) {
        self.cleartext = cleartext
        self.minimumTLS = minimumTLS
        self.forwardSecrecy = forwardSecrecy
    }

    /// The default of ATS.
    package static let standard = EffectivePolicy(cleartext: false, minimumTLS: .tls12, forwardSecrecy: true)
    /// No ATS at all.
    package static let unrestricted = EffectivePolicy(cleartext: true, minimumTLS: nil, forwardSecrecy: false)

    /// The oldest TLS version that a request can use, with or without ATS.
    package var tlsFloor: TLSVersion { minimumTLS ?? systemTLS }

    private var isUnderATS: Bool { minimumTLS != nil }

    /// Has no effect where ATS applies, so that policies that behave the same still compare as equal.
    mutating func setSystemFloor(to version: TLSVersion) {
        if !isUnderATS { systemTLS = version }
    }
}

// MARK: Comparing

extension EffectivePolicy {
    package func isWeaker(than other: EffectivePolicy, in aspect: Aspect) -> Bool {
        switch aspect {
        case .cleartext: cleartext && !other.cleartext
        case .tls: tlsFloor < other.tlsFloor
        case .forwardSecrecy: !forwardSecrecy && other.forwardSecrecy
        case .niap: !requiresNIAP && other.requiresNIAP
        }
    }

    /// Whether this policy allows anything that `other` does not. Two policies can each be weaker than the other.
    package func isWeaker(than other: EffectivePolicy) -> Bool {
        Aspect.allCases.contains { aspect in isWeaker(than: other, in: aspect) }
    }

    /// The most severe aspect in which the two policies differ. Nil if they allow the same.
    func gravestDifference(from other: EffectivePolicy) -> Aspect? {
        Aspect.allCases.first { aspect in
            isWeaker(than: other, in: aspect) || other.isWeaker(than: self, in: aspect)
        }
    }

    /// Allows whatever either of the two allows.
    package func union(_ other: EffectivePolicy) -> EffectivePolicy {
        let floor = min(tlsFloor, other.tlsFloor)
        var union = EffectivePolicy(
            cleartext: cleartext || other.cleartext,
            minimumTLS: nil,
            forwardSecrecy: forwardSecrecy && other.forwardSecrecy)
        union.requiresNIAP = requiresNIAP && other.requiresNIAP
        if isUnderATS, other.isUnderATS {
            union.minimumTLS = floor
        } else {
            union.systemTLS = floor
        }
        return union
    }
}

// MARK: Writing

extension EffectivePolicy {
    /// What this policy allows beyond the default: "plain HTTP", "TLS 1.0", "no forward secrecy".
    package var weakenings: [String] {
        var phrases: [String] = []
        if cleartext {
            phrases.append("plain HTTP")
        }
        if tlsFloor < Self.standard.tlsFloor {
            phrases.append("TLS \(tlsFloor.rawValue)")
        }
        if !forwardSecrecy {
            phrases.append("no forward secrecy")
        }
        return phrases
    }

    /// In a few words, for tables.
    package var summary: String {
        guard isUnderATS else { return "anything (no ATS)" }
        let phrases = weakenings.isEmpty ? ["HTTPS, TLS \(tlsFloor.rawValue)+"] : weakenings
        return (phrases + (requiresNIAP ? ["NIAP"] : [])).joined(separator: ", ")
    }

    /// The subkeys of a domain exception that produces exactly this policy.
    package var plistEntries: [PlistEntry] {
        var entries: [PlistEntry] = []
        if cleartext {
            entries.append(PlistEntry(Key.insecureHTTP, .boolean(true)))
        }
        if tlsFloor != Self.standard.tlsFloor {
            entries.append(PlistEntry(Key.minimumTLS, .string(tlsFloor.plistValue)))
        }
        if !forwardSecrecy {
            entries.append(PlistEntry(Key.forwardSecrecy, .boolean(false)))
        }
        return entries
    }
}

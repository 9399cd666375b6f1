import Hosts
import Plist

/// Reading single values.
///
/// Apple's open-source parser ignores most values of the wrong type, but the closed-source one may not. Such a value is
/// therefore given its less safe interpretation, and marked as uncertain.
extension PolicyReader {
    static let wantedBoolean = "a Boolean, <true/> or <false/>"

    /// Strings that a lenient parser may accept as a Boolean, in lower case.
    private static let wordsForTrue = ["yes", "true", "1"]
    private static let wordsForFalse = ["no", "false", "0"]

    /// Strings that a lenient parser may accept as an old TLS version, in lower case.
    private static let looseTLSVersions: [String: TLSVersion] = [
        "1.0": .tls10,
        "tlsv1": .tls10,
        "tlsv1.0": .tls10,
        "1.1": .tls11,
        "tlsv1.1": .tls11,
    ]

    /// Whether the text contains an unexpanded build variable, whose value is unknown.
    func isUnexpanded(_ text: String) -> Bool {
        isSource && text.isPlaceholder
    }

    /// Reads a Boolean key whose less safe value is `weakValue`. Nil if the value is invalid and cannot weaken ATS.
    mutating func flag(at location: KeyLocation, weakValue: Bool) -> Setting<Bool>? {
        if case .boolean(let value) = location.value {
            return Setting(value: value, isCertain: true, location: location)
        }

        let setting = lenientFlag(at: location, weakValue: weakValue)
        var outcome = "It does not weaken ATS"
        if let setting {
            outcome = setting.isCertain ? "It counts as \(setting.value)" : "It may count as \(setting.value)"
        }
        issues.append(.invalidValue(at: location, wanted: Self.wantedBoolean, outcome: outcome))
        return setting
    }

    /// How ATS may interpret a value that is not a Boolean.
    private func lenientFlag(at location: KeyLocation, weakValue: Bool) -> Setting<Bool>? {
        let perhapsWeak = Setting(value: weakValue, isCertain: false, location: location)
        switch location.value {
        case .integer(0), .real(0):
            return Setting(value: false, isCertain: true, location: location)
        case .integer(1), .real(1):
            return Setting(value: true, isCertain: true, location: location)
        case .integer, .real:
            return perhapsWeak
        case .string(let text):
            let weakWords = weakValue ? Self.wordsForTrue : Self.wordsForFalse
            let mayWeaken = weakWords.contains(text.lowercased()) || isUnexpanded(text)
            return mayWeaken ? perhapsWeak : nil
        default:
            return nil
        }
    }

    /// The value of `NSExceptionMinimumTLSVersion`.
    mutating func tlsVersion(at location: KeyLocation) -> Setting<TLSVersion> {
        let text = location.value.string ?? ""
        if let version = TLSVersion.allCases.first(where: { version in version.plistValue == text }) {
            return Setting(value: version, isCertain: true, location: location)
        }

        let wanted = "one of the strings TLSv1.0 to TLSv1.3"
        let lowered = isUnexpanded(text) ? .tls10 : Self.looseTLSVersions[text.lowercased()]
        guard let lowered else {
            issues.append(.invalidValue(at: location, wanted: wanted, outcome: "ATS keeps TLS 1.2"))
            return Setting(value: .tls12, isCertain: true, location: location)
        }
        issues.append(.invalidValue(at: location, wanted: wanted, outcome: "It may count as TLS \(lowered.rawValue)"))
        return Setting(value: lowered, isCertain: false, location: location)
    }

    /// The version of the NIAP TLS package that a key requires. Nil if it names none that exists.
    mutating func niapVersion(at location: KeyLocation) -> NIAPVersion? {
        if let version = location.value.string.flatMap(NIAPVersion.init) { return version }
        let wanted = "one of the strings none, FCP_v2.1 and recommended"
        issues.append(.invalidValue(at: location, wanted: wanted, outcome: "It does not make ATS stricter"))
        return nil
    }
}

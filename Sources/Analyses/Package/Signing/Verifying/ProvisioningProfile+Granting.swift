import CodeSigning
import Plist
import Support

extension ProvisioningProfile {
    /// The key on iOS, and the key on macOS.
    static let applicationIdentifierKeys = ["application-identifier", "com.apple.application-identifier"]
    /// The sandbox and the hardened runtime of macOS need no profile.
    private static let unrestrictedPrefix = "com.apple.security."
    /// Wildcards in a grant beyond this many are compared only as literal text, so that the work stays linear.
    private static let maxWildcards = 32

    func covers(bundleIdentifier: String) -> Bool {
        let granted = grants.first { grant in Self.applicationIdentifierKeys.contains(grant.key) }?.value.string ?? ""
        // Drop the team prefix.
        let pattern = granted.components(separatedBy: ".").dropFirst().joined(separator: ".")
        return Self.value(.string(pattern), covers: .string(bundleIdentifier))
    }

    /// The keys of the entitlements that the profile does not grant. A value of false or an empty array needs no grant.
    func ungranted(among entitlements: [PlistEntry], isForMac: Bool) -> [String] {
        let granted = grants.keyed(by: \.key)
        return entitlements.filter { entitlement in
            let isUnrestricted = isForMac && entitlement.key.hasPrefix(Self.unrestrictedPrefix)
            guard entitlement.value != .boolean(false), entitlement.value != .array([]), !isUnrestricted else {
                return false
            }
            guard let grant = granted[entitlement.key] else { return true }
            return !Self.value(grant.value, covers: entitlement.value)
        }.map(\.key)
    }

    /// A grant may end in `*`, and either side may be one string where the other is a list.
    private static func value(_ grant: PlistValue, covers wanted: PlistValue) -> Bool {
        if grant == wanted || grant == .string("*") { return true }
        let patterns = grant.strings
        let exact = Set(patterns)
        let prefixes = patterns.filter { pattern in pattern.hasSuffix("*") }.prefix(maxWildcards).map { pattern in
            pattern.dropLast()
        }
        let texts = wanted.strings
        // Dictionaries and other values are rare, and the system compares them in ways of its own.
        guard !texts.isEmpty else { return grant.typeName == wanted.typeName && wanted != .boolean(true) }
        return texts.allSatisfy { text in exact.contains(text) || prefixes.contains(where: text.hasPrefix) }
    }
}

extension PlistValue {
    /// The string itself, or those of an array.
    var strings: [String] { (elements ?? [self]).compactMap(\.string) }
}

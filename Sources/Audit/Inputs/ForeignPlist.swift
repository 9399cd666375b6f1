import Bundles
import CheckedBytes
import Plist
import Redaction
import Support

/// Detects a bare plist that is not an Info.plist. Such a plist has no ATS dictionary, and so would pass as a clean
/// app.
enum ForeignPlist {
    private static let nextStep = "audit the app, or its own Info.plist"
    private static let keysListed = 3
    private static let maxKeyLength = 40

    /// The prefixes of Apple's frameworks, with which nearly every key of an Info.plist starts.
    private static let keyPrefixes = ["CF", "NS", "UI", "LS", "DT", "WK", "EX", "BG", "GC", "MK", "ITS", "XPC"]
    /// The keys of a privacy manifest also start with `NS`, but are not Info.plist keys.
    private static let privacyManifestPrefix = "NSPrivacy"

    /// Keys that identify another kind of plist, even if it is named Info.plist or shares a key with an Info.plist.
    private static let messagesByKey: KeyValuePairs = [
        "rootObject": "it is \(AppSubstitute.xcodeProject.advice)",
        "ApplicationProperties": "it describes an .xcarchive, not the app in it; audit the .xcarchive",
        "AvailableLibraries": "it describes \(AppSubstitute.framework.advice)",
        "softwareVersionBundleId": "it is the App Store's metadata, not an Info.plist; \(nextStep)",
    ]

    /// Nil if the plist may be an Info.plist. A source Info.plist may lack every usual key, and is then recognised by
    /// its file name.
    static func error(for plist: InfoPlist) -> InputError? {
        let keys = plist.document.root.entries?.map(\.key) ?? []
        if keys.isEmpty || keys.contains(where: namesTransportSecurity) { return nil }
        for (key, message) in messagesByKey where keys.contains(key) { return InputError(message) }
        if plist.file.lowercased().hasSuffix("info.plist") || keys.contains(where: isKeyOfInfoPlist) { return nil }

        let shown = keys.map { key in key.truncated(to: maxKeyLength) }.listed(limit: keysListed)
        if plist.document.format == .openStep {
            return InputError("it is text, such as an error message, and neither a zip nor an Info.plist; \(nextStep)")
        }
        let kind = keys.contains(where: isEntitlement) ? "a list of entitlements" : "a plist"
        return InputError("it is \(kind), but no Info.plist: its keys are \(shown); \(nextStep)")
    }

    /// Whether the key resembles `NSAppTransportSecurity`. The match is loose, so that the rules can report a
    /// misspelling.
    private static func namesTransportSecurity(_ key: String) -> Bool {
        Bytes(key.lowercased().utf8.filter { byte in byte != " " }).contains("transportsecurity")
    }

    private static func isKeyOfInfoPlist(_ key: String) -> Bool {
        if key == "MinimumOSVersion" { return true }
        guard !key.hasPrefix(privacyManifestPrefix), key.contains(where: \.isLowercase) else { return false }
        return keyPrefixes.contains { prefix in
            key.hasPrefix(prefix) && key.dropFirst(prefix.count).first?.isUppercase == true
        }
    }

    private static func isEntitlement(_ key: String) -> Bool {
        key.hasPrefix("com.apple.") || ["aps-environment", "application-identifier", "get-task-allow"].contains(key)
    }
}

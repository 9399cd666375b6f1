import Support

/// Apple's names for the ATS keys.
package enum Key {
    // At the plist's root.
    package static let ats = "NSAppTransportSecurity"

    // Directly inside the ATS dictionary.
    package static let arbitraryLoads = "NSAllowsArbitraryLoads"
    package static let webContent = "NSAllowsArbitraryLoadsInWebContent"
    package static let media = "NSAllowsArbitraryLoadsForMedia"
    package static let localNetworking = "NSAllowsLocalNetworking"
    package static let niap = "NSRequiresNIAPTLSPackageVersion"
    package static let exceptionDomains = "NSExceptionDomains"
    package static let pinnedDomains = "NSPinnedDomains"

    // In a domain exception. `NSIncludesSubdomains` is also valid in a pinned domain.
    package static let subdomains = "NSIncludesSubdomains"
    package static let insecureHTTP = "NSExceptionAllowsInsecureHTTPLoads"
    package static let minimumTLS = "NSExceptionMinimumTLSVersion"
    package static let forwardSecrecy = "NSExceptionRequiresForwardSecrecy"
    package static let certificateTransparency = "NSRequiresCertificateTransparency"
    package static let entryNIAP = "NSExceptionRequiresNIAPTLSPackageVersion"

    // In a pinned domain, and in the items of its lists.
    package static let caPins = "NSPinnedCAIdentities"
    package static let leafPins = "NSPinnedLeafIdentities"
    package static let digest = "SPKI-SHA256-BASE64"

    /// Not a real key, but Apple's own documentation once gave this name for `media`.
    static let misdocumentedMedia = "NSAllowsArbitraryLoadsInMedia"

    static let global = [arbitraryLoads, webContent, media, localNetworking, niap, exceptionDomains, pinnedDomains]
    static let inEntry = [subdomains, insecureHTTP, minimumTLS, forwardSecrecy, certificateTransparency, entryNIAP]
    static let inPin = [subdomains, caPins, leafPins]

    /// Maps each legacy key name to its current name.
    package static let aliases: [String: String] = {
        let todaysPrefix = "NSException"
        let oldPrefixes = ["NSTemporaryException", "NSThirdPartyException", "NSTemporaryThirdPartyException"]
        var aliases: [String: String] = [:]
        for key in [insecureHTTP, minimumTLS, forwardSecrecy] {
            for oldPrefix in oldPrefixes {
                aliases[oldPrefix + key.dropFirst(todaysPrefix.count)] = key
            }
        }
        return aliases
    }()

    private static let platformSuffixes = ["-iphoneos", "-macos", "-tvos", "-watchos", "-xros"]
    private static let devices = ["iphone", "ipad", "ipod", "appletv", "applewatch"]

    /// Whether it is the ATS key, plain or with suffixes, as in `NSAppTransportSecurity-iphoneos~ipad`.
    static func isATSVariant(_ key: String) -> Bool {
        guard key.hasPrefix(ats) else { return false }
        let parts = String(key.dropFirst(ats.count)).components(separatedBy: "~")

        let platformSuffix = parts[0]
        guard platformSuffix.isEmpty || platformSuffixes.contains(platformSuffix) else { return false }

        let deviceParts = parts.dropFirst()
        return deviceParts.count <= 1 && deviceParts.allSatisfy(devices.contains)
    }
}

import Bundles
import MachOFormat
import Plist
import Support

/// What a bundle was built for. The SDK comes from the executable in preference to the plist, and the minimum OS from
/// the plist in preference to the executable.
struct BuildFacts {
    let target: BuildTarget
    /// The executable or the key that gave the SDK.
    let sdkSource: Location?

    /// `builds` has one element for each slice of the executable. The oldest SDK is used, since it is the least safe.
    init(plist: InfoPlist, builds: [MachOImage.Build] = [], executable: String? = nil) {
        let linked = builds.compactMap(BuildTarget.init).min(by: { slice in slice.sdk ?? .newest })
        let platform = linked?.platform ?? plist.platform
        let minimumOS = plist.version(under: platform == .macOS ? "LSMinimumSystemVersion" : "MinimumOSVersion")
        target = BuildTarget(
            platform: platform, minimumOS: minimumOS ?? linked?.minimumOS, sdk: linked?.sdk ?? plist.sdk)

        if linked?.sdk != nil {
            sdkSource = executable.map(Location.file)
        } else {
            sdkSource = plist.sdk == nil ? nil : .key(plist.location(of: "DTSDKName"))
        }
    }
}

extension InfoPlist {
    /// How the names of SDKs start, for devices and simulators alike.
    private static let sdkPrefixes: KeyValuePairs<String, Platform> = [
        "iphone": .iOS, "macosx": .macOS, "watch": .watchOS, "appletv": .tvOS, "xr": .visionOS,
    ]

    /// iOS, unless something says otherwise.
    fileprivate var platform: Platform {
        let supported = document["CFBundleSupportedPlatforms"]?.elements?.first?.string
        for case let name? in [text("DTPlatformName"), text("DTSDKName"), supported] {
            for (prefix, platform) in Self.sdkPrefixes where name.lowercased().hasPrefix(prefix) { return platform }
        }
        let hasIOSKeys = document["LSRequiresIPhoneOS"] != nil || text("MinimumOSVersion") != nil
        let hasOnlyMacKeys = text("LSMinimumSystemVersion") != nil && !hasIOSKeys
        let hasMacLayout = file.hasPrefix("Contents/") || file.contains("/Contents/")
        return hasOnlyMacKeys || hasMacLayout ? .macOS : .iOS
    }

    /// The version in a name such as "iphoneos17.2.internal".
    fileprivate var sdk: OSVersion? {
        guard let name = text("DTSDKName") else { return nil }
        let fromNumber = name.drop { character in !character.isNumber }
        let number = fromNumber.prefix { character in character.isNumber || character == "." }
        return OSVersion(number.split(separator: ".").joined(separator: "."))
    }

    /// A source plist may state a version as a number.
    fileprivate func version(under key: String) -> OSVersion? {
        switch document[key] {
        case .string(let text): OSVersion(text)
        case .integer(let number): OSVersion(String(number))
        case .real(let number): OSVersion(String(number))
        default: nil
        }
    }
}

extension BuildTarget {
    /// Nil for other platforms. Mac Catalyst uses iOS version numbers, so its target is taken from the plist instead.
    fileprivate init?(_ build: MachOImage.Build) {
        let platform: Platform
        switch build.knownPlatform {
        case .macOS: platform = .macOS
        case .iOS, .iOSSimulator: platform = .iOS
        case .tvOS, .tvOSSimulator: platform = .tvOS
        case .watchOS, .watchOSSimulator: platform = .watchOS
        case .visionOS, .visionOSSimulator: platform = .visionOS
        default: return nil
        }
        self.init(platform: platform, minimumOS: OSVersion(packed: build.minimumOS), sdk: OSVersion(packed: build.sdk))
    }
}

import Bundles
import Plist
import Signing
import Support

/// The inventory of one bundle.
struct BundleInventory: Sendable {
    private static let associatedDomainsKey = "com.apple.developer.associated-domains"
    private static let permissionEnding = "UsageDescription"

    let distribution: Distribution
    let team: String?
    let deviceCount: Int?
    let entitlements: [JSON.Member]
    /// Each `UsageDescription` key, with its purpose string.
    let permissions: [JSON.Member]
    let urlSchemes: [String]
    let associatedDomains: [String]
    let frameworks: [Component]
    /// False where code that could hold an SDK was not read.
    let listsStaticSDKs: Bool
    /// Whether any value or list was cut short by a limit.
    let isTruncated: Bool

    init(of bundle: AppBundle) {
        let identity = bundle.signingIdentity
        let signed = identity.entitlements.resolved(keeping: .last)
        let domains = signed.entry(Self.associatedDomainsKey, keeping: .last)?.value
        let keys = ([bundle.plist] + bundle.standIns).flatMap { plist in
            (plist.document.root.entries ?? []).resolved(keeping: plist.document.duplicateWinner)
        }

        var copier = BoundedCopier()
        distribution = identity.distribution
        team = identity.team.map { team in copier.copy(team) }
        deviceCount = identity.deviceCount
        entitlements = copier.copy(signed)
        permissions = copier.copy(Self.permissions(among: keys))
        urlSchemes = copier.copy(Self.urlSchemes(among: keys))
        associatedDomains = copier.copy(domains?.strings ?? [])
        frameworks = bundle.components
        listsStaticSDKs =
            bundle.coverage.isComplete
            && bundle.coverage.unfollowedCode.allSatisfy { code in code.reason == .pastLimit }
        isTruncated = copier.hasCut
    }

    private static func permissions(among keys: [PlistEntry]) -> [PlistEntry] {
        keys.filter { entry in entry.plainKey.hasSuffix(permissionEnding) }
            .uniqued(by: \.key)
            .map { entry in PlistEntry(entry.key, .string(entry.value.string ?? "")) }
    }

    private static func urlSchemes(among keys: [PlistEntry]) -> [String] {
        let lists = keys.filter { entry in entry.plainKey == "CFBundleURLTypes" }
        let types = lists.flatMap { list in list.value.elements ?? [] }
        return types.flatMap { type in type.entries ?? [] }
            .filter { entry in entry.key == "CFBundleURLSchemes" }
            .flatMap(\.value.strings)
    }
}

extension BundleInventory: JSONRepresentable {
    var json: JSON {
        JSON([
            "distribution": distribution.rawValue,
            "team": team.orNull,
            "deviceCount": deviceCount.orNull,
            "entitlements": JSON.object(entitlements),
            "permissions": JSON.object(permissions),
            "urlSchemes": urlSchemes,
            "associatedDomains": associatedDomains,
            "frameworks": frameworks,
            "listsStaticSDKs": listsStaticSDKs,
            "truncated": isTruncated ? true : nil,
        ])
    }
}

extension PlistEntry {
    /// The key without a platform or device suffix, such as `-iphoneos` or `~ipad`.
    fileprivate var plainKey: Substring { key.prefix { character in character != "-" && character != "~" } }
}

extension PlistValue {
    /// The non-empty strings of an array, or the value itself if it is a non-empty string.
    fileprivate var strings: [String] {
        (elements ?? [self]).compactMap(\.string).filter { text in !text.isEmpty }
    }
}

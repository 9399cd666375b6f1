import Bundles
import CheckedBytes

/// A folder in a container that is named like an executable bundle (.app, .appex and so on), or holds the contents of
/// such a bundle. Members are indexes into the container's listing.
struct BundleFolder {
    /// With its trailing slash. It is empty for a zip's root.
    let prefix: Bytes
    /// The index of the folder that encloses it.
    var parent: Int?
    /// Info.plist and its platform variants, such as Info-iphoneos.plist, directly in the bundle or in `Contents/`.
    var plists: [Int] = []
    /// Every file that no nested bundle holds.
    var members: [Int] = []
    /// Every link and special file that no nested bundle holds.
    var links: [Int] = []

    var pathBytes: Bytes { prefix.slice(to: prefix.count - 1) }
    var path: String { prefix.isEmpty ? "." : pathBytes.text }

    /// Whether its name says that it is a bundle, and of what kind.
    var isNamed: Bool { BundleNames.isBundle(pathBytes) }

    /// The name of the folder that holds it, such as `PlugIns`.
    var slot: Bytes { pathBytes.parentPath.lastPart }

    var kind: AppBundle.Kind {
        guard isNamed else { return .app }
        if prefix.endsIgnoringCase(with: ".xpc/") { return .xpcService }
        guard prefix.endsIgnoringCase(with: ".app/") else { return .appExtension }
        guard parent != nil else { return .app }
        if slot.equalsIgnoringCase("watch") { return .watchApp }
        return slot.equalsIgnoringCase("appclips") ? .appClip : .helperApp
    }
}

import Bundles
import CheckedBytes
import Support
import Unpacker

/// On-demand resources that lie outside their app, as in `Payload/OnDemandResources/com.example.shop.a.assetpack/`.
struct AssetPack {
    /// At most this many apps are considered as the owner of one pack.
    private static let maxOwners = 16

    /// The pack's path, with its trailing slash.
    let prefix: Bytes
    /// The indexes of the bundle folders nearest to it. There is at least one.
    let possibleOwners: [Int]
    let members: [Int]

    /// The pack's folder name, which starts with the bundle ID of its app.
    var name: String { prefix.parentPath.lastPart.text }

    /// The path of the folder that holds `OnDemandResources`, with its trailing slash.
    var base: Bytes { Self.base(of: prefix) }

    /// The pack that a path lies in, if any.
    static func prefix(of path: Bytes) -> Bytes? {
        let ending: StaticString = ".assetpack/"
        guard let start = path.firstIndex(of: ending) else { return nil }
        let prefix = path.slice(to: start + ending.utf8CodeUnitCount)
        return BundleNames.isFolderOfAssetPacks(prefix.parentPath.parentPath.lastPart) ? prefix : nil
    }

    /// The asset packs among `members`. Empty if there is no bundle to own them.
    static func all(among members: [Int], of listing: Listing, folders: [BundleFolder]) -> [AssetPack] {
        let packed = members.filter { member in prefix(of: listing.path(member)) != nil }
        guard !packed.isEmpty, !folders.isEmpty else { return [] }

        // The packs lie beside the app, or beside the folder that holds it.
        var appsByAncestor: [Bytes: [Int]] = [:]
        let apps = folders.indices.filter { index in folders[index].kind == .app }
        for index in apps {
            let parent = folders[index].pathBytes.folderPrefix
            for ancestor in Set([parent, parent.parentPath.folderPrefix]) {
                appsByAncestor[ancestor, default: []].append(index)
            }
        }
        return packed.grouped { member in prefix(of: listing.path(member)) ?? .empty }.map { pack in
            let owners = appsByAncestor[base(of: pack.key)] ?? (apps.isEmpty ? [0] : apps)
            return AssetPack(prefix: pack.key, possibleOwners: Array(owners.prefix(maxOwners)), members: pack.members)
        }
    }

    private static func base(of prefix: Bytes) -> Bytes {
        prefix.parentPath.parentPath.folderPrefix
    }
}

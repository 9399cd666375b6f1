import CheckedBytes
import Support
import Unpacker

/// The executable bundles of a container (apps, extensions and services), and the files outside them.
struct BundleLayout {
    /// Sorted by path, so that each bundle precedes those inside it. Each has at least one plist.
    private(set) var folders: [BundleFolder] = []
    /// The members that are outside every bundle.
    private(set) var strays: [Int] = []
    private(set) var strayLinks: [Int] = []
    /// The members of nested bundles that have no Info.plist.
    private(set) var orphans: [Int] = []
    private(set) var assetPacks: [AssetPack] = []
    /// The members that may hold further apps. An archive in a bundle is a resource of that bundle.
    private(set) var archives: [Int] = []
    private(set) var errors: [InputError] = []

    /// Finds the bundles by their paths, and then any app whose contents lack an enclosing .app folder.
    init(of container: any Container, budgets: InputBudgets) throws(InputError) {
        self.init(container.listing)
        let unnamed = try BareContents.prefixes(in: container, layout: self, budgets: budgets)
        if !unnamed.isEmpty { self = BundleLayout(container.listing, unnamed: unnamed) }
    }

    /// The layout of a single bundle that consists of just this file.
    init(ofLoneFile file: LoneFile) {
        folders = [BundleFolder(prefix: file.listing.path(0).folderPrefix, members: [0])]
    }

    /// A folder without an Info.plist, such as `www/com.example.app/`, only looks like a bundle, and its files go to
    /// the enclosing bundle. In a place where a bundle is expected, a missing Info.plist is an error.
    init(_ listing: Listing, unnamed: Set<Bytes> = []) {
        let sorter = MemberSorter(listing, unnamed: unnamed)
        strays = sorter.strays
        strayLinks = sorter.strayLinks
        keepBundles(among: sorter.folders)
        takeAssetPacks(of: listing)

        // Without a .app folder, the app's resources cannot be told from files beside the app. An .ipa there is more
        // likely a separate app than a resource.
        let amongContents = folders.filter { folder in !folder.isNamed }.flatMap(\.members)
        let named =
            strays.filter { member in BundleNames.isArchive(listing.path(member)) }
            + amongContents.filter { member in BundleNames.isAppArchive(listing.path(member)) }
        archives = named.filter { member in
            listing.members[member].isRegular && !BundleNames.isMacLitter(listing.path(member))
        }.sorted(by: listing.path)
    }

    private mutating func keepBundles(among candidates: [BundleFolder]) {
        // Folders that only wrap an app, such as an export's "Shop.app" folder with Payload/Shop.app inside it.
        let packaging = Set(candidates.filter { folder in BundleNames.isWrapping(folder.slot) }.map(\.parent))
        // For each candidate, the index of the real bundle that has its files.
        var heirs: [Int: Int] = [:]
        for index in candidates.indices.sorted(by: { index in candidates[index].prefix }) {
            var folder = candidates[index]
            let shouldBeBundle = folder.parent == nil ? !packaging.contains(index) : BundleNames.isSlot(folder.slot)
            folder.parent = folder.parent.flatMap { parent in heirs[parent] }

            if !folder.plists.isEmpty {
                heirs[index] = folders.count
                folders.append(folder)
            } else if shouldBeBundle {
                errors.append(InputError("the bundle has no Info.plist", file: folder.path))
                if folder.parent != nil { orphans += folder.members + folder.links }
            } else if let parent = folder.parent {
                heirs[index] = parent
                folders[parent].members += folder.members
                folders[parent].links += folder.links
            } else {
                strays += folder.members
                strayLinks += folder.links
            }
        }
    }

    private mutating func takeAssetPacks(of listing: Listing) {
        let files = strays.filter { member in
            listing.members[member].isRegular && !BundleNames.isMacLitter(listing.path(member))
        }
        assetPacks = AssetPack.all(among: files, of: listing, folders: folders)
        let packed = Set(assetPacks.flatMap(\.members))
        strays.removeAll(where: packed.contains)

        for pack in AssetPack.all(among: strayLinks, of: listing, folders: folders) {
            folders[pack.possibleOwners[0]].links += pack.members
        }
    }

    /// The indexes of a folder and of each that encloses it, innermost first.
    func lineage(of index: Int) -> [Int] {
        Array(sequence(first: index) { inner in folders[inner].parent })
    }
}

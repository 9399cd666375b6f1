import CheckedBytes
import Support
import Unpacker

/// The resolved symbolic links of a container. A link is harmless if its target is audited anyway.
struct Links {
    /// Where a harmless link leads.
    struct Destination {
        let path: Bytes
        /// Nil for a folder.
        let member: Int?
    }

    private static let notFollowed = "it is a symbolic link to something outside the audited files, and is not followed"
    private static let nextStep = "replace the link with its target, as `cp -RL` does"
    /// Xcode strips these from a framework that it embeds, and may leave their links.
    private static let strippedFolders: [StaticString] = ["Headers", "PrivateHeaders", "Modules"]

    /// By the link's index in the listing.
    private(set) var destinations: [Int: Destination] = [:]
    /// The indexes of the bundle folders that have a link to something that is not audited.
    private(set) var incompleteFolders: Set<Int> = []
    private(set) var errors: [InputError] = []

    init() {}

    init(in container: any Container, layout: BundleLayout, budgets: InputBudgets) {
        let links = layout.folders.flatMap(\.links) + layout.strayLinks
        guard !links.isEmpty else { return }
        do {
            try budgets[.links].charge(links.count)
            try judge(links, in: container, layout: layout, budgets: budgets)
        } catch {
            errors.append(error)
            incompleteFolders = Set(layout.folders.indices)
        }
    }

    private mutating func judge(
        _ links: [Int], in container: any Container, layout: BundleLayout, budgets: InputBudgets
    ) throws(InputError) {
        let listing = container.listing
        let targets = Self.targets(of: links, in: container)
        let resolver = LinkResolver(targets: targets, budgets: budgets)
        let audited = AuditedPaths(in: container, layout: layout)

        var unresolved: Set<Int> = []
        for link in links {
            let path = listing.path(link)
            // A pipe or a device has no content to hide.
            guard targets[path] != nil || BundleNames.mayHoldApp(path) else { continue }
            guard let end = try resolver.destination(of: path) else {
                unresolved.insert(link)
                continue
            }
            if let destination = Self.destination(at: end, of: path, among: audited) {
                destinations[link] = destination
            } else if !Self.isLeftOverFromStripping(path, leadingTo: end) {
                unresolved.insert(link)
            }
        }

        for (index, folder) in layout.folders.enumerated() {
            for link in folder.links where unresolved.contains(link) {
                incompleteFolders.insert(index)
                refuse(listing.path(link))
            }
        }
        for link in layout.strayLinks where unresolved.contains(link) {
            let path = listing.path(link)
            if [path, targets[path] ?? path].contains(where: BundleNames.mayHoldApp) { refuse(path) }
        }
    }

    private mutating func refuse(_ link: Bytes) {
        errors.append(InputError("\(Self.notFollowed); \(Self.nextStep)", file: link.text))
    }

    /// A link that cannot be read, or that a zip holds twice with different targets, gets an empty target.
    private static func targets(of links: [Int], in container: any Container) -> [Bytes: Bytes] {
        var targets: [Bytes: Bytes] = [:]
        for link in links {
            let path = container.listing.path(link)
            do {
                guard let target = try container.linkTarget(of: link) else { continue }
                targets[path] = targets[path, default: target] == target ? target : .empty
            } catch {
                targets[path] = .empty
            }
        }
        return targets
    }

    private static func destination(at end: Bytes, of link: Bytes, among audited: AuditedPaths) -> Destination? {
        // A link named like a bundle must lead to an audited bundle. Otherwise it could turn a plain folder, whose
        // Info.plist was not audited, into a bundle.
        if BundleNames.isBundle(link) { return audited.isBundle(end) ? Destination(path: end, member: nil) : nil }
        if let member = audited.file(at: end) { return Destination(path: end, member: member) }
        return audited.isFolder(end) ? Destination(path: end, member: nil) : nil
    }

    private static func isLeftOverFromStripping(_ link: Bytes, leadingTo end: Bytes) -> Bool {
        link.parentPath.endsIgnoringCase(with: ".framework") && end.starts(with: link.folderPrefix)
            && strippedFolders.contains(where: link.lastPart.equals)
    }
}

import Bundles
import CheckedBytes
import MachOFormat
import Plist
import Support
import Unpacker

/// A bundle with its place in the container.
struct FoundBundle {
    var bundle: AppBundle
    /// An index of the layout's folders.
    let folder: Int
    let executable: BundleExecutable
}

/// Reads each bundle's plists and the head of its executable: all that the configuration rules need.
struct BundleReader {
    /// More copies of one plist than this are not compared.
    private static let maxCopies = 4
    /// The maximum number of bytes that reading the load commands of a thin executable unpacks.
    private static let maxHeadSize = 16 * Int.mebibyte

    private(set) var errors: [InputError] = []
    private let container: any Container
    private let listing: Listing
    private let layout: BundleLayout
    private let links: Links
    private let budgets: InputBudgets

    init(_ container: any Container, layout: BundleLayout, links: Links, budgets: InputBudgets) {
        self.container = container
        self.layout = layout
        self.links = links
        self.budgets = budgets
        listing = container.listing
    }

    /// The bundles that have at least one readable plist. Reading stops when the budget runs out.
    mutating func readBundles() -> [FoundBundle] {
        verifyPlistNames(among: layout.strays, innerStart: 0)
        var found: [FoundBundle] = []
        for index in layout.folders.indices {
            do {
                try budgets[.bundles].charge(1)
                if let bundle = try readBundle(inFolder: index) { found.append(bundle) }
            } catch {
                errors.append(error.located(in: layout.folders[index].path))
                break
            }
        }
        return found
    }

    private mutating func readBundle(inFolder index: Int) throws(InputError) -> FoundBundle? {
        let folder = layout.folders[index]
        verifyPlistNames(among: folder.members, innerStart: folder.prefix.count)
        let plists = try readPlists(of: folder)
        guard let plist = plists.first else { return nil }

        let executable = BundleExecutable(of: folder, plist: plist, in: listing, links: links)
        var builds: [MachOImage.Build] = []
        for member in executable.members { builds += try readBuilds(of: member) }
        // A platform variant of Info.plist has its own minimum OS. The oldest is used, since it is the least safe.
        let readings = plists.map { plist in BuildFacts(plist: plist, builds: builds, executable: executable.path) }
        let build = readings.min(by: { reading in reading.target.minimumOS ?? .newest }) ?? readings[0]

        let isBareExtension = !folder.isNamed && plist.document["NSExtension"] != nil
        let bundle = AppBundle(
            path: folder.path, kind: isBareExtension ? .appExtension : folder.kind,
            origin: folder.parent == nil ? .outermost : .nested, plist: plist,
            standIns: Array(plists.dropFirst()), target: build.target, sdkSource: build.sdkSource)
        return FoundBundle(bundle: bundle, folder: index, executable: executable)
    }

    /// A plist whose name differs between the zip's central directory and its local header could hide a policy from one
    /// kind of zip reader.
    private mutating func verifyPlistNames(among members: [Int], innerStart: Int) {
        let plistLike = listing.members(among: members) { path in
            path.endsIgnoringCase(with: ".plist") || path.matches("Info", at: innerStart)
        }
        for member in plistLike {
            do {
                try container.verifyIdentity(of: member)
            } catch {
                errors.append(error.located(in: listing.name(member)))
            }
        }
    }

    /// Info.plist first, then its platform variants, whose names are longer.
    private mutating func readPlists(of folder: BundleFolder) throws(InputError) -> [InfoPlist] {
        let files = folder.plists.grouped { member in listing.name(member).lowercased() }
            .sorted(by: \.key.lastPathComponent.count)
        if files.first?.key.lastPathComponent != "info.plist" {
            errors.append(InputError("the bundle has no Info.plist", file: folder.path))
        }
        var plists: [InfoPlist] = []
        for copies in files { plists += try readDistinct(copies.members) }
        return plists
    }

    /// A zip can hold one name several times. Each different copy is audited.
    private mutating func readDistinct(_ copies: [Int]) throws(InputError) -> [InfoPlist] {
        let file = listing.name(copies[0])
        var contents: [Bytes] = []
        var plists: [InfoPlist] = []
        let loader = PlistLoader(container: container, budgets: budgets)
        for member in copies.prefix(Self.maxCopies) {
            guard let content = value(of: try loader.content(of: member), in: file), !contents.contains(content) else {
                continue
            }
            contents.append(content)
            if let plist = value(of: try loader.parse(content, of: member), in: file) { plists.append(plist) }
        }
        if contents.count > 1 || copies.count > Self.maxCopies {
            errors.append(
                InputError("it appears more than once, so it is not known which copy iOS would use", file: file))
        }
        return plists
    }

    /// Notes a failure among the errors.
    private mutating func value<Value>(of result: Result<Value, InputError>, in file: String) -> Value? {
        do {
            return try result.get()
        } catch {
            errors.append(error.located(in: file))
            return nil
        }
    }

    /// The build target of each slice, as far as it can be read. Without one, `DTSDKName` is used. Read errors are
    /// ignored here, because the code search reports them.
    private func readBuilds(of member: Int) throws(InputError) -> [MachOImage.Build] {
        guard let reader = try? container.reader(for: member),
            let head = try? reader.bytes(at: 0, count: MachOFile.headSize), MachOFile.isMachO(head)
        else { return [] }
        // Reaching a fat file's later slices means unpacking the earlier ones.
        try budgets[.bytesOfHeads].charge(MachOFile.isFat(head) ? reader.size : min(reader.size, Self.maxHeadSize))

        var builds: [MachOImage.Build] = []
        try? MachOFile.forEachImage(in: reader) { image in
            if let build = image.build { builds.append(build) }
        }
        return builds
    }
}

import CheckedBytes
import Files
import MachOFormat
import Support
import Unpacker

/// The dSYMs in a folder or a zip, by the UUIDs of the executables that they belong to.
package struct DebugSymbols: Sendable {
    /// One slice of a dSYM's DWARF file.
    struct Slice: Sendable {
        let container: any Container
        let member: Int
        let image: MachOImage

        var name: String { container.listing.name(member) }
    }

    private static let limit = Limit(8 * .gibibyte, "its dSYMs are over the limit of 8 GiB")

    private(set) var slices: [Bytes: Slice] = [:]
    /// The dSYMs that could not be read. They cost no finding, so they are not errors.
    package private(set) var warnings: [InputError] = []
    /// What the user named.
    private(set) var paths: [String] = []

    package init() {}

    /// Reads only the headers. It throws for a path that cannot be opened.
    package init(paths: [Path]) throws(InputError) {
        for path in paths {
            guard let status = FileStatus(path) else {
                throw InputError("--dsym: there is no such file", file: path.name)
            }
            self.paths.append(path.name)
            do throws(InputError) {
                let container = status.kind == .folder ? try Folder(path: path) : try Self.open(file: path)
                let members = container is LoneFile ? [0] : Self.members(of: container.listing)
                guard !members.isEmpty else { throw InputError("it holds no dSYM") }
                add(members, of: container)
            } catch {
                warnings.append(InputError("\(error.cause), so it gives no source lines", file: path.name))
            }
        }
    }

    private static func open(file path: Path) throws(InputError) -> any Container {
        let source = try Source(path: path)
        if let zip = try ZipArchive(source) { return zip }
        return LoneFile(source, named: path.name)
    }

    /// The DWARF files among some members.
    static func members(of listing: Listing, among candidates: [Int]? = nil) -> [Int] {
        (candidates ?? Array(listing.members.indices)).filter { member in
            let path = listing.path(member)
            return path.contains("Contents/Resources/DWARF/") && listing.members[member].isRegular
                && !BundleNames.isMacLitter(path)
        }
    }

    mutating func add(_ members: [Int], of container: any Container) {
        let budget = Budget(Self.limit)
        for member in members {
            do throws(InputError) {
                try budget.charge(container.listing.members[member].size)
                for image in try MachOFile(container.reader(for: member)).images {
                    guard let uuid = image.uuid, slices[uuid] == nil else { continue }
                    slices[uuid] = Slice(container: container, member: member, image: image)
                }
            } catch {
                warnings.append(Self.warning(about: container.listing.name(member), error))
            }
        }
    }

    static func warning(about file: String, _ error: InputError) -> InputError {
        InputError("the dSYM cannot be read, so it gives no source lines: \(error.cause)", file: file)
    }
}

/// The dSYMs that an input brings along, as an .xcarchive does. They are not opened until a finding needs one.
struct BundledDebugSymbols: Sendable {
    let container: any Container
    let members: [Int]
}

import Bundles
import CheckedBytes
import MachOFormat
import RuleEngine
import Support
import Unpacker

/// The state of one bundle file during the search.
struct SearchedFile: Sendable {
    /// What the audit itself keeps of a Mach-O.
    struct Code: Sendable {
        /// The names of the libraries inside the app that the Mach-O links.
        let libraries: [String]
        /// The install names of those that must be present. The system provides Swift's runtime.
        let requiredLibraries: [String]
        private(set) var isEncrypted = false

        init(_ machO: MachOFile, in content: ByteReader) throws(InputError) {
            libraries = machO.images.flatMap(\.libraries).compactMap(FrameworkIndex.name(ofLibrary:)).uniqued()
            requiredLibraries = machO.images.flatMap(\.requiredLibraries).uniqued().filter { name in
                name.hasPrefix("@") && !Bytes(name.utf8).namesApplesRuntime
            }
            for image in machO.images where !isEncrypted { isEncrypted = try image.holdsCiphertext(in: content) }
        }
    }

    /// Its index in the container's listing.
    let member: Int
    var file: BundleFile
    /// The readers that need its content.
    private(set) var readers: [any FileReader] = []
    /// All the readers, in order, if some want the file by its name and others do not. The others decide again after
    /// seeing its first bytes.
    private var undecided: [any FileReader] = []
    /// False for a file that belongs to no audited bundle, or to a dSYM.
    private(set) var wasOffered = false
    private(set) var isUrgent = false
    private(set) var code: Code?
    var error: InputError?

    init(_ member: Int, of listing: Listing, innerStart: Int, role: BundleFile.Role) {
        self.member = member
        let size = listing.members[member].size
        file = BundleFile(path: listing.path(member), bundlePathLength: innerStart, size: size, role: role)
    }

    /// Whether the file affects coverage: it is code, or could not be read.
    var isNotable: Bool { code != nil || error != nil }

    /// Code is always opened, since coverage depends on it.
    var needsOpening: Bool { file.role == .executable || file.role == .possibleCode || !readers.isEmpty }

    mutating func offer(to candidates: [any FileReader]) {
        guard file.role != .debugSymbols else { return readers = candidates.filter(\.wantsDebugSymbols) }
        wasOffered = true
        for reader in candidates where reader.needsContent(of: &file) {
            readers.append(reader)
            if reader.takesFirst(file) { isUrgent = true }
        }
        if needsOpening, readers.count < candidates.count { undecided = candidates }
    }

    /// Offers the readers the first bytes of a file that none of them wanted by its name.
    mutating func offer(startingWith head: Bytes, to candidates: [any FileReader]) {
        for reader in candidates where reader.needsContent(of: &file, startingWith: head) { readers.append(reader) }
    }

    /// Hands the content to each reader that needs it.
    mutating func read(_ content: ByteReader) throws(InputError) {
        if !undecided.isEmpty {
            // Readers that declined the file by name must still see its first bytes, even if another reader wants every
            // file.
            let head = try content.bytes(at: 0, count: OpenFile.headSize)
            readers = []
            for reader in undecided
            where reader.needsContent(of: &file) || reader.needsContent(of: &file, startingWith: head) {
                readers.append(reader)
            }
        }
        let machO = try loadCommands(in: content)
        if let machO { code = try Code(machO, in: content) }
        for reader in readers { try reader.read(OpenFile(bytes: content, machO: machO), of: &file) }
    }

    /// Nil for a file that is not a Mach-O. For an executable that is an error instead, so that the gap in coverage is
    /// reported.
    private func loadCommands(in content: ByteReader) throws(InputError) -> MachOFile? {
        guard file.role != .debugSymbols else { return nil }
        let head = try content.bytes(at: 0, count: MachOFile.headSize)
        // Only macOS runs a script as a bundle's executable.
        let isMacScript = head.starts(with: "#!") && file.innerPath.starts(with: "Contents/")
        let mustBeCode = file.role == .executable && !isMacScript
        guard mustBeCode || MachOFile.isMachO(head) else { return nil }

        let machO = try MachOFile(content)
        // Some apps embed a static framework by mistake, which does no harm: its code is in the executable already.
        if mustBeCode, machO.images.isEmpty, !file.innerPath.contains("/") {
            throw InputError("it is a static library, not an executable")
        }
        return machO
    }
}

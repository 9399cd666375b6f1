import CheckedBytes
import Support

/// A zip's directory in memory, and the members that it lists.
struct ZipIndex {
    /// A directory may be this large, or `sizeLimitPerMember` times its count of members.
    private static let sizeLimit = 128 * Int.mebibyte
    private static let sizeLimitPerMember = 512
    /// Members that share their data make a zip bomb, so their compressed sizes may total at most this many times the
    /// file's size.
    private static let overlapLimit = 4

    let listing: Listing
    private let records: Bytes
    /// The offset of each member's record. Few members are read, so a record is parsed again when it is needed.
    private let recordStarts: [Int]
    /// Where the names of the folders lie in the records.
    private let folderNames: [Range<Int>]

    init(_ directory: ZipDirectory, in source: Source) throws(InputError) {
        try Self.checkLimits(of: directory)
        let records = try source.bytes(at: directory.range.lowerBound, count: directory.range.count)
        let fileSize = source.size

        var listing = Listing(directory: records, expecting: directory.declaredCount)
        var recordStarts: [Int] = []
        var folderNames: [Range<Int>] = []
        recordStarts.reserveCapacity(directory.declaredCount)

        var start = 0
        var recordCount = 0
        var compressedTotal = 0
        while records.matches(ZipFormat.DirectoryRecord.signature, at: start) {
            let entry = try ZipEntry(records, at: start)
            recordCount += 1
            guard recordCount <= Listing.limit else { throw Listing.tooManyMembers }
            compressedTotal += min(entry.compressedSize, fileSize)
            guard compressedTotal <= Self.overlapLimit * fileSize else { throw InputError("the zip's members overlap") }

            if Self.isFolder(entry, in: records) {
                folderNames.append(entry.nameRange)
            } else {
                Self.add(entry, in: records, to: &listing)
                recordStarts.append(start)
            }
            start = entry.end
        }
        guard directory.agrees(withCount: recordCount) else {
            let counts = "it declares \(directory.declaredCount) members and lists \(recordCount)"
            throw InputError("the zip's directory is damaged: \(counts)")
        }

        self.listing = listing
        self.records = records
        self.recordStarts = recordStarts
        self.folderNames = folderNames
    }

    /// The paths of the folders that have a record of their own.
    var folders: [Bytes] { folderNames.map { name in MemberPath.resolve(records.slice(name)) } }

    func entry(for member: Int) throws(InputError) -> ZipEntry {
        try ZipEntry(records, at: recordStarts[member])
    }

    /// The raw name in the directory, which may differ from the normalised path in the listing.
    func name(of entry: ZipEntry) -> Bytes {
        records.slice(entry.nameRange)
    }

    private static func checkLimits(of directory: ZipDirectory) throws(InputError) {
        guard directory.declaredCount <= Listing.limit else { throw Listing.tooManyMembers }
        guard directory.range.count <= max(sizeLimit, sizeLimitPerMember * directory.declaredCount) else {
            let limits = "\(sizeLimit / .mebibyte) MiB, or \(sizeLimitPerMember) bytes a member"
            throw InputError("the zip's directory is over the limit of \(limits)")
        }
    }

    /// A "folder" with content is a file whose name is damaged, and is listed so that it gets checked.
    private static func isFolder(_ entry: ZipEntry, in records: Bytes) -> Bool {
        guard entry.size == 0, let lastOfName = entry.nameRange.last else { return false }
        return MemberPath.isSeparator(records[lastOfName])
    }

    private static func add(_ entry: ZipEntry, in records: Bytes, to listing: inout Listing) {
        let name = records.slice(entry.nameRange)
        if MemberPath.isPlain(name) {
            listing.add(pathInDirectory: entry.nameRange, size: entry.size, isRegular: !entry.isLink)
        } else {
            listing.add(path: MemberPath.resolve(name), size: entry.size, isRegular: !entry.isLink)
        }
    }
}

import CheckedBytes
import Inflation
import LZFSE
import Support

/// A zip, indexed from its central directory so that only the wanted members are touched.
package struct ZipArchive: Container {
    private static let repackAdvice = "unpack it with 7-Zip, and audit the .app folder or repack it with `zip -r`"

    /// Room for a local header's extra fields and a deflate block's code tables, as they usually are.
    private static let headOverhead = 384
    /// The maximum path length on Apple's systems.
    private static let maxLinkLength = 1024
    private static let maxSmallSize = 128 * Int.kibibyte

    private let source: Source
    private let directory: ZipDirectory
    private let index: ZipIndex

    package var listing: Listing { index.listing }
    package var storedSize: Int { source.size }
    package var root: Bytes { .empty }
    package var listedFolders: [Bytes] { index.folders }

    /// Nil if the source is not a zip.
    package init?(_ source: Source) throws(InputError) {
        guard let directory = try ZipDirectory.find(in: source) else {
            guard try source.matches(ZipFormat.signaturePrefix, at: 0) else { return nil }
            throw InputError("the zip is cut short or damaged: its directory is missing; download it again")
        }
        self.source = source
        self.directory = directory
        index = try ZipIndex(directory, in: source)
    }

    package func open(_ member: Int) throws(InputError) -> any ByteStream {
        let entry = try index.entry(for: member)
        guard !entry.isEncrypted else { throw InputError("it is password-protected; \(Self.repackAdvice)") }
        let data = try data(of: entry)
        switch entry.method {
        case .stored, .deflate:
            let decoder = try LibarchiveStream(
                localHeader: entry.localHeader, compressed: data.stream(), compressedSize: data.size)
            return CheckedStream(decoder, size: entry.size, crc: nil)
        case .lzfse:
            let decoder = LZFSEStream(compressed: ByteReader(data))
            return CheckedStream(decoder, size: entry.size, crc: entry.crc)
        default:
            throw InputError("it is compressed with \(entry.method.name), which iOS does not use; \(Self.repackAdvice)")
        }
    }

    package func reader(for member: Int) throws(InputError) -> ByteReader {
        let entry = try index.entry(for: member)
        if entry.isStoredAsItIs { return ByteReader(try data(of: entry)) }
        if let content = smallContent(of: member) { return ByteReader(content) }
        return try reopeningReader(for: member, size: entry.size)
    }

    package func head(of member: Int, count: Int) throws(InputError) -> Bytes {
        let entry = try index.entry(for: member)
        let wanted = min(count, entry.size)
        let lead = try locateData(of: entry, readingAhead: wanted + Self.headOverhead).lead
        if entry.isStoredAsItIs, lead.count >= wanted {
            return lead.slice(to: wanted)
        }
        if entry.method == .deflate, !entry.isEncrypted, let head = Deflate.head(of: lead, count: wanted) {
            return head
        }
        return try reader(for: member).bytes(at: 0, count: wanted)
    }

    package func checkingReader(for member: Int) throws(InputError) -> ByteReader {
        let entry = try index.entry(for: member)
        guard entry.isStoredAsItIs else { return try reopeningReader(for: member, size: entry.size) }
        return ByteReader(try open(member), checking: try data(of: entry))
    }

    package func workspaceSize(for member: Int) -> Int? {
        guard let entry = try? index.entry(for: member) else { return nil }
        return Self.workspaceSize(for: entry)
    }

    package func unpackWhole(_ member: Int, in workspace: MutableBytes) -> Bytes? {
        guard let entry = try? index.entry(for: member) else { return nil }
        guard let needed = Self.workspaceSize(for: entry), needed <= workspace.count else { return nil }

        // The data goes at the end. For a stored member that is the whole workspace, and so the output too.
        let input = workspace.slice(from: needed - entry.compressedSize, to: needed)
        let output = workspace.slice(to: entry.size)
        do {
            try data(of: entry).read(into: input, at: 0)
        } catch {
            return nil
        }
        if entry.method == .deflate, !Deflate.decode(input.bytes, into: output) { return nil }
        guard CRC32(of: output.bytes).value == entry.crc else { return nil }
        return output.bytes
    }

    package func verifyIdentity(of member: Int) throws(InputError) {
        _ = try locateData(of: try index.entry(for: member))
    }

    package func sourceInPlace(of member: Int) throws(InputError) -> Source? {
        let entry = try index.entry(for: member)
        guard entry.isStoredAsItIs else { return nil }
        return source.part(try locateData(of: entry).range)
    }

    /// In a zip, a link is a file that holds a path.
    package func linkTarget(of member: Int) throws(InputError) -> Bytes? {
        guard let target = try open(member).readAll(limit: Self.maxLinkLength) else {
            throw InputError("it is too long for a link")
        }
        return target
    }

    /// Nil for a large or a damaged member. Setting libarchive up takes longer than unpacking a small one whole.
    private func smallContent(of member: Int) -> Bytes? {
        guard let size = workspaceSize(for: member), size <= Self.maxSmallSize else { return nil }
        return unpackWhole(member, in: MutableBytes(count: size))
    }

    private func reopeningReader(for member: Int, size: Int) throws(InputError) -> ByteReader {
        try ByteReader(size: size) { () throws(InputError) in try open(member) }
    }

    private static func workspaceSize(for entry: ZipEntry) -> Int? {
        guard !entry.isEncrypted, entry.size > 0 else { return nil }
        if entry.method == .deflate { return entry.size + entry.compressedSize }
        return entry.isStoredAsItIs ? entry.size : nil
    }

    private func data(of entry: ZipEntry) throws(InputError) -> SourceRange {
        SourceRange(source: source, range: try locateData(of: entry).range)
    }

    /// Where a member's data lies.
    private struct LocatedData {
        let range: Range<Int>
        /// The first bytes of the data, which were read together with the header.
        let lead: Bytes
    }

    /// Finds the member's data behind its local header, which must agree with the directory.
    private func locateData(of entry: ZipEntry, readingAhead: Int = 0) throws(InputError) -> LocatedData {
        typealias Header = ZipFormat.LocalHeader
        let name = index.name(of: entry)
        var failure = InputError("its local header in the zip is missing or damaged")

        for offset in possibleHeaderOffsets(of: entry) {
            let header = try source.bytes(at: offset, count: Header.size + name.count + readingAhead)
            guard header.starts(with: Header.signature) else { continue }

            let nameLength = Header.nameLength.value(in: header)
            let localName = header.slice(from: Header.size, to: Header.size + nameLength)
            guard nameLength == name.count, MemberPath.isSame(localName, name) else {
                failure = InputError("its local header in the zip has another name: \(localName.text)")
                continue
            }
            guard Header.method.value(in: header) == entry.method.number else { continue }

            let start = offset + Header.size + nameLength + Header.extraLength.value(in: header)
            let end = start + entry.compressedSize
            guard end <= directory.range.lowerBound else {
                throw InputError("its data runs past the end of the zip, which may be cut short")
            }
            return LocatedData(range: start..<end, lead: header.slice(from: start - offset, to: end - offset))
        }
        throw failure
    }

    /// Without Zip64 the stated offset may have wrapped, so the header may lie any multiple of 4 GiB further on.
    private func possibleHeaderOffsets(of entry: ZipEntry) -> StrideTo<Int> {
        let stated = entry.headerOffset + directory.shift
        let membersEnd = directory.range.lowerBound
        let end = directory.isZip64 ? min(stated + 1, membersEnd) : membersEnd
        return stride(from: stated, to: end, by: ZipFormat.offsetWrap)
    }
}

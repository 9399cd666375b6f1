import CArchive
import CheckedBytes
import Support

/// Decodes one zip member with libarchive, which also checks its CRC.
///
/// libarchive's seekable reader visits every local header before it gives one member. So its streaming reader is
/// handed a zip of one member instead: a local header, and then the compressed bytes.
package final class LibarchiveStream: ByteStream {
    private static let maxBlockSize = 64 * Int.kibibyte
    /// libarchive decodes all that it is given, and many callers want only the first bytes, so the blocks start small.
    private static let firstBlock = 256
    /// What the read callback returns to report an error to libarchive.
    private static let callbackFailure = -1

    private let archive: OpaquePointer
    private let compressed: any ByteStream
    /// libarchive reads from it between one callback and the next.
    private let block: MutableBytes
    private var nextBlockSize = firstBlock
    private var pendingHeader: Bytes?
    /// An error cannot pass through C, so the callback leaves it here.
    private var readFailure: InputError?

    package init(localHeader: Bytes, compressed: any ByteStream, compressedSize: Int) throws(InputError) {
        guard let archive = archive_read_new() else { throw InputError("libarchive ran out of memory") }
        self.archive = archive
        self.compressed = compressed
        block = MutableBytes(count: max(localHeader.count, min(compressedSize, Self.maxBlockSize)))
        pendingHeader = localHeader
        try startMember()
    }

    deinit {
        archive_read_free(archive)
    }

    package func read(into buffer: MutableBytes) throws(InputError) -> Int {
        let count = buffer.withUnsafeMutableBytes { memory in
            archive_read_data(archive, memory.baseAddress, memory.count)
        }
        // Some versions give only ARCHIVE_WARN for a bad CRC, so every negative count is an error.
        guard count >= 0 else { throw failure }
        return count
    }

    private func startMember() throws(InputError) {
        let readCallback:
            @convention(c) (
                OpaquePointer?, UnsafeMutableRawPointer?, UnsafeMutablePointer<UnsafeRawPointer?>?
            ) -> Int = { _, context, blockStart in
                guard let context, let blockStart else { return LibarchiveStream.callbackFailure }
                let stream = Unmanaged<LibarchiveStream>.fromOpaque(context).takeUnretainedValue()
                return stream.supplyBlock(at: blockStart)
            }
        // The archive is freed with this object, so it need not retain the object.
        let context = Unmanaged.passUnretained(self).toOpaque()

        archive_read_support_format_zip_streamable(archive)
        guard archive_read_open(archive, context, nil, readCallback, nil) == ARCHIVE_OK else { throw failure }
        var entry: OpaquePointer?
        guard archive_read_next_header(archive, &entry) == ARCHIVE_OK else { throw failure }
    }

    /// Points libarchive at the next bytes of the zip, and returns their count.
    private func supplyBlock(at blockStart: UnsafeMutablePointer<UnsafeRawPointer?>) -> Int {
        blockStart.pointee = block.bytes.withUnsafeBytes { memory in memory.baseAddress }
        if let header = pendingHeader.take() {
            block.write(header)
            return header.count
        }
        do {
            let count = try compressed.read(into: block.slice(to: nextBlockSize))
            nextBlockSize = min(2 * nextBlockSize, Self.maxBlockSize)
            return count
        } catch {
            readFailure = error
            return Self.callbackFailure
        }
    }

    private var failure: InputError {
        if let readFailure { return readFailure }
        let detail = archive_error_string(archive).map { message in String(cString: message) } ?? "unknown fault"
        let firstLine = detail.components(separatedBy: "\n")[0]
        return InputError("it cannot be unpacked: \(firstLine)")
    }
}

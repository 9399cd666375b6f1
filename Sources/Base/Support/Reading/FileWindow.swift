import CheckedBytes

/// A piece of a file, small enough to hold in memory. Windows overlap, so that no URL is cut in two.
package struct FileWindow {
    /// The most bytes that one window owns.
    package static let size = 4 * Int.mebibyte
    /// The context on each side, which is more than any URL is long.
    package static let margin = 4 * Int.kibibyte

    package let bytes: Bytes
    /// The part of `bytes` that no other window owns. Only a hit in it counts, so that none is found twice.
    package let owned: Range<Int>
    /// Where `bytes` starts in the file.
    package let fileOffset: Int
}

extension ByteReader {
    /// Visits a range of the file from front to back. A window's bytes are valid only within `body`.
    package func forEachWindow(in range: Range<Int>, _ body: (FileWindow) -> Void) throws(InputError) {
        for ownedStart in stride(from: range.lowerBound, to: range.upperBound, by: FileWindow.size) {
            let start = max(range.lowerBound, ownedStart - FileWindow.margin)
            let end = min(range.upperBound, ownedStart + FileWindow.size + FileWindow.margin)
            let content = try bytes(at: start, count: end - start)
            let lead = ownedStart - start
            let owned = (lead..<lead + FileWindow.size).clamped(to: content.indices)
            body(FileWindow(bytes: content, owned: owned, fileOffset: start))
        }
    }
}

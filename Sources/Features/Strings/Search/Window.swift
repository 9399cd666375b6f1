import CheckedBytes
import Support

/// A piece of a file, small enough to hold in memory. Windows overlap, so that no URL is cut in two.
struct Window {
    /// The most bytes that one window owns.
    static let size = 4 * Int.mebibyte
    /// The context on each side, which is more than any URL is long.
    static let margin = 4 * Int.kibibyte

    let bytes: Bytes
    /// The part of `bytes` that no other window owns. Only a hit in it counts, so that none is found twice.
    let owned: Range<Int>
    /// Where `bytes` starts in the file.
    let fileOffset: Int
}

extension ByteReader {
    /// Visits a range of the file from front to back. A window's bytes are valid only within `body`.
    func forEachWindow(in range: Range<Int>, _ body: (Window) -> Void) throws(InputError) {
        for ownedStart in stride(from: range.lowerBound, to: range.upperBound, by: Window.size) {
            let start = max(range.lowerBound, ownedStart - Window.margin)
            let end = min(range.upperBound, ownedStart + Window.size + Window.margin)
            let content = try bytes(at: start, count: end - start)
            let lead = ownedStart - start
            let owned = (lead..<lead + Window.size).clamped(to: content.indices)
            body(Window(bytes: content, owned: owned, fileOffset: start))
        }
    }
}

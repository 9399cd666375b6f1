import CheckedBytes

/// A run of ASCII in UTF-16 among other data, as .NET and Kotlin store their literals, in either byte order.
///
/// Both orders put a zero between each two characters, and differ only at the run's ends.
struct WideString {
    private static let unitSize = MemoryLayout<UInt16>.size

    /// One byte a character.
    let narrowed: Bytes
    /// Where the character that it was found by lies in `narrowed`.
    let anchor: Int
    /// Where it ends in the text.
    let end: Int

    /// `back` and `ahead` say how many characters it is followed from the one at `offset`.
    init(around offset: Int, in text: Bytes, back: Int, ahead: Int) {
        let unit = Self.unitSize
        var start = offset
        while start > offset - back * unit, text.byte(at: start - 1) == 0, text.byte(at: start - unit).isPrintable {
            start -= unit
        }
        var end = offset
        while end < offset + ahead * unit, text.byte(at: end).isPrintable, text.byte(at: end + 1) == 0 {
            end += unit
        }
        // In big-endian order, the last character has its zero before it alone.
        let mayBeBigEndian = start > 0 && text.byte(at: start - 1) == 0
        if mayBeBigEndian, text.byte(at: end).isAlphanumeric || text.byte(at: end) == "/" {
            end += unit
        }
        narrowed = Bytes(stride(from: start, to: end, by: unit).map { offset in text[offset] })
        anchor = (offset - start) / unit
        self.end = end
    }

    /// Whether the byte is a character of UTF-16 that stands between two letters or digits.
    static func joinsWords(at offset: Int, in text: Bytes) -> Bool {
        text.byte(at: offset + 1) == 0 && text.byte(at: offset - 1) == 0
            && text.byte(at: offset + unitSize).isAlphanumeric && text.byte(at: offset - unitSize).isAlphanumeric
    }
}

import CheckedBytes

/// A run of ASCII in UTF-16 among other data, as .NET and Kotlin store their literals, in either byte order.
///
/// Both orders put a zero between each two characters, and differ only at the run's ends.
struct WideString {
    private static let unitSize = MemoryLayout<UInt16>.size

    /// One byte a character.
    let narrowed: Bytes
    /// The index in `narrowed` of the character at which the string was found.
    let anchor: Int
    /// The offset in the original text at which the string ends.
    let end: Int

    /// `back` and `ahead` limit how many characters are read on either side of `offset`.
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
        // In big-endian order, the last character has a zero before it but none after it.
        let mayBeBigEndian = start > 0 && text.byte(at: start - 1) == 0
        if mayBeBigEndian, text.byte(at: end).isAlphanumeric || text.byte(at: end) == "/" {
            end += unit
        }
        narrowed = Bytes(stride(from: start, to: end, by: unit).map { offset in text[offset] })
        anchor = (offset - start) / unit
        self.end = end
    }

    /// Whether the byte is a UTF-16 character between two letters or digits.
    static func joinsWords(at offset: Int, in text: Bytes) -> Bool {
        text.byte(at: offset + 1) == 0 && text.byte(at: offset - 1) == 0
            && text.byte(at: offset + unitSize).isAlphanumeric && text.byte(at: offset - unitSize).isAlphanumeric
    }
}

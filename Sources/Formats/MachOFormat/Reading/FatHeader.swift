import CheckedBytes
import Support

/// The list of slices at the start of a fat file.
struct FatHeader {
    /// Enough for the maximum number of slices that `Magic` accepts.
    static let maxSize = 2 * Int.kibibyte

    /// In file order. None overlaps another or runs past the end of the file.
    let slices: [Range<Int>]
    /// The bytes of the list itself.
    let size: Int

    init(_ head: Bytes, magic: Magic, fileSize: Int) throws(InputError) {
        var fields = FieldReader(head, at: Magic.size, of: "its fat header", magic: magic)
        let count = try fields.number()
        guard count > 0 else { throw InputError("its fat header lists no slice") }

        var slices: [Range<Int>] = []
        for _ in 0..<count {
            let slice = try Self.readSlice(&fields)
            guard slice.upperBound <= fileSize else { throw InputError("it is cut short: a slice lies past its end") }
            guard !slices.contains(where: slice.overlaps) else { throw InputError("its slices overlap") }
            slices.append(slice)
        }
        size = fields.offset
        self.slices = slices.sorted(by: \.lowerBound)
    }

    /// Reads a `fat_arch`.
    private static func readSlice(_ fields: inout FieldReader) throws(InputError) -> Range<Int> {
        try fields.skipWords(2)  // The CPU type and subtype, which the image states again.
        let offset = try fields.wideNumber()
        let size = try fields.wideNumber()
        try fields.skipWords(1)  // The alignment.
        try fields.skipReservedWordOf64BitLayout()
        return offset..<offset + size
    }
}

import CZlib
import CheckedBytes

extension Deflate {
    /// The first `count` bytes that the data decodes to. Nil if it is damaged, or if `input` does not reach that far.
    ///
    /// This uses zlib, because libdeflate cannot stop partway, and libarchive decodes far ahead.
    package static func head(of input: Bytes, count: Int) -> Bytes? {
        let output = MutableBytes(count: count)
        var stream = z_stream()
        // zlib stores the address of the `z_stream`, so every call must be given the same address.
        let isFilled = withUnsafeMutablePointer(to: &stream) { stream in
            guard start_raw_inflation(stream) == Z_OK else { return false }
            defer { inflateEnd(stream) }
            return fill(output, from: input, with: stream)
        }
        return isFilled ? output.bytes : nil
    }

    private static func fill(_ output: MutableBytes, from input: Bytes, with stream: z_streamp) -> Bool {
        input.withUnsafeBytes { source in
            output.withUnsafeMutableBytes { target in
                stream.pointee.next_in = UnsafeMutablePointer(mutating: source.bindMemory(to: Bytef.self).baseAddress)
                stream.pointee.avail_in = uInt(source.count)
                stream.pointee.next_out = target.bindMemory(to: Bytef.self).baseAddress
                stream.pointee.avail_out = uInt(target.count)
                return inflate(stream, Z_SYNC_FLUSH) != Z_DATA_ERROR && stream.pointee.avail_out == 0
            }
        }
    }
}

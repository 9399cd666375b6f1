import CheckedBytes
import Inflation
import Support

/// Fails unless a decoder produces exactly the size that its member declares, since every limit relies on that size.
final class CheckedStream: ByteStream {
    private let decoder: any ByteStream
    private let expectedCRC: UInt32?
    private var remaining: Int
    private var crc = CRC32()

    /// `crc` is nil if the decoder checks the CRC itself.
    init(_ decoder: any ByteStream, size: Int, crc: UInt32?) {
        self.decoder = decoder
        expectedCRC = crc
        remaining = size
    }

    func read(into buffer: MutableBytes) throws(InputError) -> Int {
        let count = try decoder.read(into: buffer)
        guard count > 0 else {
            try checkEnd()
            return 0
        }
        guard count <= remaining else { throw InputError("it unpacks past the limit of its declared size") }
        remaining -= count
        if expectedCRC != nil { crc.update(buffer.bytes.slice(to: count)) }
        return count
    }

    private func checkEnd() throws(InputError) {
        guard remaining == 0 else { throw .shorterThanDeclared }
        if let expectedCRC, expectedCRC != crc.value { throw InputError("it cannot be unpacked: bad CRC") }
    }
}

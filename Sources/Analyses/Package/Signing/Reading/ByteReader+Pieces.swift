import CheckedBytes
import Support

extension ByteReader {
    /// So that a stream is never held whole.
    func forEachPiece(of range: Range<Int>, _ body: (Bytes) -> Void) throws(InputError) {
        let pieceSize = 256 * Int.kibibyte
        for start in stride(from: range.lowerBound, to: range.upperBound, by: pieceSize) {
            body(try bytes(at: start, count: min(pieceSize, range.upperBound - start)))
        }
    }

    func isZero(in range: Range<Int>) throws(InputError) -> Bool {
        var isZero = true
        try forEachPiece(of: range) { piece in isZero = isZero && piece.allSatisfy { byte in byte == 0 } }
        return isZero
    }
}

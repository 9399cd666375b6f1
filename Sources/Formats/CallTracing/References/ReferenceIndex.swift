import ARM64
import CheckedBytes
import LoadedCode
import MachOFormat

/// A Bloom filter for each chunk of code, of the addresses that the chunk names. With it, a search for a few addresses
/// rereads about one chunk in a hundred, where an exact index would need more memory than the code.
struct ReferenceIndex {
    /// Variables are indexed by blocks of this size, because code often reaches one through the address of a neighbour.
    static let variableBlockSize: UInt64 = 256

    private static let chunkSize = 16 * 1024
    private static let bitsPerChunk = 1 << 14
    private static let wordsPerChunk = bitsPerChunk / UInt64.bitWidth
    /// 2⁶⁴ divided by the golden ratio. Multiplying by it spreads similar addresses over the high bits.
    private static let hashMultiplier: UInt64 = 0x9E37_79B9_7F4A_7C15

    private var chunks: [Range<UInt64>] = []
    private var bits: [UInt64] = []
    private let firstVariable: UInt64

    var chunkCount: Int { chunks.count }

    init(of regions: [AddressSpace.Region], firstVariable: UInt64) {
        self.firstVariable = firstVariable
        for region in regions {
            let firstChunk = chunks.count
            for start in stride(from: region.start, to: region.addresses.upperBound, by: Self.chunkSize) {
                chunks.append(start..<min(start + UInt64(Self.chunkSize), region.addresses.upperBound))
            }
            var regionBits = [UInt64](repeating: 0, count: (chunks.count - firstChunk) * Self.wordsPerChunk)
            let start = region.start
            ReferenceScanner.scan(region.bytes, at: start) { reference in
                let base = Int(truncatingIfNeeded: reference.site &- start) / Self.chunkSize * Self.wordsPerChunk
                let (first, second) = Self.positions(of: reference.target, firstVariable: firstVariable)
                regionBits[base &+ first &>> 6] |= 1 &<< UInt64(truncatingIfNeeded: first)
                regionBits[base &+ second &>> 6] |= 1 &<< UInt64(truncatingIfNeeded: second)
            }
            if bits.isEmpty { bits = regionBits } else { bits += regionBits }
        }
    }

    /// The chunks that may name one of the addresses, in rising order.
    func chunks(naming addresses: some Sequence<UInt64>) -> [Range<UInt64>] {
        let positions = addresses.map { address in Self.positions(of: address, firstVariable: firstVariable) }
        func isSet(_ position: Int, in chunk: Int) -> Bool {
            bits[chunk * Self.wordsPerChunk + position >> 6] &>> UInt64(position) & 1 == 1
        }
        return chunks.indices
            .filter { chunk in
                positions.contains { first, second in isSet(first, in: chunk) && isSet(second, in: chunk) }
            }
            .map { chunk in chunks[chunk] }
    }

    @inline(__always) private static func positions(of address: UInt64, firstVariable: UInt64) -> (Int, Int) {
        let key = address >= firstVariable ? address / variableBlockSize : address
        let hash = key &* hashMultiplier
        return (Int(truncatingIfNeeded: hash &>> 50), Int(truncatingIfNeeded: hash &>> 36) & (bitsPerChunk - 1))
    }
}

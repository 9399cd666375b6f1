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
                let base =
                    Int(truncatingIfNeeded: (reference.site &- start) / UInt64(Self.chunkSize)) &* Self.wordsPerChunk
                let (word, mask) = Self.position(of: reference.target, firstVariable: firstVariable)
                regionBits[base &+ word] |= mask
            }
            if bits.isEmpty { bits = regionBits } else { bits += regionBits }
        }
    }

    /// The chunks that may name one of the addresses, in rising order.
    func chunks(naming addresses: some Sequence<UInt64>) -> [Range<UInt64>] {
        let positions = addresses.map { address in Self.position(of: address, firstVariable: firstVariable) }
        return chunks.indices
            .filter { chunk in
                positions.contains { word, mask in bits[chunk * Self.wordsPerChunk + word] & mask == mask }
            }
            .map { chunk in chunks[chunk] }
    }

    /// All four bits are in one word, so that setting them takes one store.
    @inline(__always) private static func position(of address: UInt64, firstVariable: UInt64) -> (
        word: Int, mask: UInt64
    ) {
        let key = address >= firstVariable ? address / variableBlockSize : address
        let hash = key &* hashMultiplier
        func bit(at shift: UInt64) -> UInt64 { 1 &<< (hash &>> shift) }
        let mask = bit(at: 58) | bit(at: 42) | bit(at: 36) | bit(at: 30)
        return (Int(truncatingIfNeeded: hash &>> 48) & (wordsPerChunk - 1), mask)
    }
}

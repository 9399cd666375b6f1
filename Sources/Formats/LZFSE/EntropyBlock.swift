import CheckedBytes
import Support

/// A `bvx1` or `bvx2` block. Its first payload holds all its literals. Its second holds the matches, each with the
/// number of literals that come before it.
struct EntropyBlock {
    private static let literalLimit = 40_000
    private static let matchLimit = 10_000
    /// No match takes more than 54 bits and no literal more than 10, so a longer payload is not a real one.
    private static let payloadLimit = 128 * Int.kibibyte

    private let header: EntropyHeader
    private let literalCountTable: StateTable
    private let matchLengthTable: StateTable
    private let distanceTable: StateTable
    private let literalTable: StateTable

    init(header: EntropyHeader) throws(InputError) {
        guard header.literals.count <= Self.literalLimit,
            header.matches.count <= Self.matchLimit,
            header.literals.byteCount <= Self.payloadLimit,
            header.matches.byteCount <= Self.payloadLimit
        else { throw .damaged("a block is too large") }
        self.header = header

        var frequencies = header.frequencies[...]
        func nextTable(for alphabet: Alphabet) throws(InputError) -> StateTable {
            let table = try StateTable(alphabet, frequencies: frequencies.prefix(alphabet.symbolCount))
            frequencies.removeFirst(alphabet.symbolCount)
            return table
        }
        literalCountTable = try nextTable(for: .literalCounts)
        matchLengthTable = try nextTable(for: .matchLengths)
        distanceTable = try nextTable(for: .distances)
        literalTable = try nextTable(for: .literals)
    }

    /// Decodes both payloads, which come next in `input`.
    func decode(from input: inout BlockInput, to output: inout OutputWindow) throws(InputError) {
        let literals = try decodeLiterals(from: &input)
        try decodeMatches(from: &input, literals: literals, to: &output)
        try output.endBlock()
    }

    /// The literals are interleaved across several coders, and the encoder pads the last round.
    private func decodeLiterals(from input: inout BlockInput) throws(InputError) -> Bytes {
        let coderCount = EntropyHeader.literalCoderCount
        let roundCount = (header.literals.count + coderCount - 1) / coderCount
        let literals = MutableBytes(count: roundCount * coderCount)

        var payload = try BackwardBits(header.literals, from: &input)
        var states = header.literalStates
        for index in 0..<literals.count {
            let literal = try literalTable.decode(state: &states[index % coderCount], from: &payload)
            literals[index] = UInt8(literal)
        }
        return literals.bytes
    }

    private func decodeMatches(
        from input: inout BlockInput, literals: Bytes, to output: inout OutputWindow
    ) throws(InputError) {
        var payload = try BackwardBits(header.matches, from: &input)
        var states = header.matchStates
        var literalOffset = 0
        var distance = 0
        for _ in 0..<header.matches.count {
            let literalCount = try literalCountTable.decode(state: &states.literalCount, from: &payload)
            let length = try matchLengthTable.decode(state: &states.matchLength, from: &payload)
            let statedDistance = try distanceTable.decode(state: &states.distance, from: &payload)
            // 0 means the distance of the previous match.
            if statedDistance != 0 {
                distance = statedDistance
            }

            let literalEnd = literalOffset + literalCount
            guard literalEnd <= literals.count else { throw .damaged("a block runs out of literals") }
            try output.append(literals.slice(from: literalOffset, to: literalEnd))
            literalOffset = literalEnd
            try output.appendMatch(length: length, distance: distance)
        }
    }
}

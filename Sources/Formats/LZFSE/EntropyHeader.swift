import Support

/// The header of a `bvx1` or `bvx2` block, after its magic and decoded size. Both hold the same fields.
struct EntropyHeader {
    /// The size of one of the block's two bit streams.
    struct Payload {
        /// The number of literals or matches in it.
        var count = 0
        var byteCount = 0
        /// How many high bits of its last byte are padding.
        var unusedBits = 0
    }

    /// The states of the three coders that share the payload of matches.
    struct MatchStates {
        var literalCount = 0
        var matchLength = 0
        var distance = 0
    }

    static let literalCoderCount = 4

    private(set) var literals = Payload()
    private(set) var matches = Payload()
    /// The state in which each coder of literals starts.
    private(set) var literalStates: [Int] = []
    /// The states in which the coders of matches start.
    private(set) var matchStates = MatchStates()
    /// The frequency of each symbol: first those of literal counts, then of match lengths, distances and literals.
    private(set) var frequencies: [Int] = []
}

// MARK: bvx1

extension EntropyHeader {
    /// The size of both payloads together, which the header also gives one by one.
    private static let payloadTotalSize = MemoryLayout<UInt32>.size
    /// Rounds the header up to a multiple of 4 bytes.
    private static let plainPaddingSize = 2

    /// Reads a header whose fields are whole integers. It gives the unused bits as negative numbers.
    init(plain input: inout BlockInput) throws(InputError) {
        try input.skip(Self.payloadTotalSize)
        literals.count = try input.read(UInt32.self)
        matches.count = try input.read(UInt32.self)
        literals.byteCount = try input.read(UInt32.self)
        matches.byteCount = try input.read(UInt32.self)

        literals.unusedBits = -(try input.read(Int32.self))
        literalStates = try input.read(UInt16.self, count: Self.literalCoderCount)

        matches.unusedBits = -(try input.read(Int32.self))
        matchStates.literalCount = try input.read(UInt16.self)
        matchStates.matchLength = try input.read(UInt16.self)
        matchStates.distance = try input.read(UInt16.self)

        frequencies = try input.read(UInt16.self, count: Alphabet.totalSymbolCount)
        try input.skip(Self.plainPaddingSize)
    }
}

// MARK: bvx2

extension EntropyHeader {
    /// The widths of a packed header's fields, in bits.
    private enum FieldWidth {
        static let count = 20
        static let lastByteBits = 3
        /// Fills up a 64-bit word.
        static let padding = 1
        static let state = 10
        static let headerSize = 32
    }

    /// The fields fill three 64-bit words.
    private static let packedFieldsSize = 24
    /// The part of the header before the frequencies: the magic, the decoded size and the fields.
    private static let packedFixedSize = 32
    /// No frequency takes more than two bytes.
    private static let frequencyTableLimit = 2 * Alphabet.totalSymbolCount

    /// Reads a header of bit fields, with its frequencies in a prefix code.
    init(packed input: inout BlockInput) throws(InputError) {
        var fields = ForwardBits(try input.take(Self.packedFieldsSize))
        literals.count = fields.take(FieldWidth.count)
        literals.byteCount = fields.take(FieldWidth.count)
        matches.count = fields.take(FieldWidth.count)
        literals.unusedBits = Self.takeUnusedBits(from: &fields)
        fields.skip(FieldWidth.padding)

        for _ in 0..<Self.literalCoderCount {
            literalStates.append(fields.take(FieldWidth.state))
        }
        matches.byteCount = fields.take(FieldWidth.count)
        matches.unusedBits = Self.takeUnusedBits(from: &fields)
        fields.skip(FieldWidth.padding)

        let headerSize = fields.take(FieldWidth.headerSize)
        matchStates.literalCount = fields.take(FieldWidth.state)
        matchStates.matchLength = fields.take(FieldWidth.state)
        matchStates.distance = fields.take(FieldWidth.state)

        frequencies = try Self.readFrequencies(tableSize: headerSize - Self.packedFixedSize, from: &input)
    }

    /// The field holds one less than the number of bits that are used in a payload's last byte.
    private static func takeUnusedBits(from fields: inout ForwardBits) -> Int {
        let usedBits = fields.take(FieldWidth.lastByteBits) + 1
        return UInt8.bitWidth - usedBits
    }

    /// A table of size 0 is left out, and all its frequencies are 0.
    private static func readFrequencies(tableSize: Int, from input: inout BlockInput) throws(InputError) -> [Int] {
        guard (0...frequencyTableLimit).contains(tableSize) else { throw .damaged("a header has a wrong size") }
        var table = ForwardBits(try input.take(tableSize))
        let frequencies = (0..<Alphabet.totalSymbolCount).map { _ in FrequencyCode.take(from: &table) }
        guard tableSize == 0 || table.usedByteCount == tableSize else { throw .damaged("a table has a wrong size") }
        return frequencies
    }
}

/// The code for one frequency: a run of 1 bits picks a range, and the bits after the run pick a value in it.
private struct FrequencyCode {
    let lowestValue: Int
    let valueBitCount: Int

    /// The codes that start with none to three 1 bits and then a 0.
    private static let short = [
        FrequencyCode(lowestValue: 0, valueBitCount: 1),
        FrequencyCode(lowestValue: 2, valueBitCount: 1),
        FrequencyCode(lowestValue: 4, valueBitCount: 2),
        FrequencyCode(lowestValue: 8, valueBitCount: 4),
    ]
    /// The code that starts with four 1 bits.
    private static let long = FrequencyCode(lowestValue: 24, valueBitCount: 10)

    static func take(from table: inout ForwardBits) -> Int {
        let code = short.first { _ in table.take(1) == 0 } ?? long
        return code.lowestValue + table.take(code.valueBitCount)
    }
}

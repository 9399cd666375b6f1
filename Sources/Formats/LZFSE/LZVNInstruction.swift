import Support

/// One step of an LZVN block: copy the literals that follow the instruction, and then a match.
struct LZVNInstruction {
    /// The forms of an instruction. In their layouts, the bits of each byte run from high to low: L is the count of
    /// literals, M the length of the match, and D its distance.
    private enum Form {
        /// `LLMMMDDD DDDDDDDD`
        case smallDistance
        /// `101LLMMM DDDDDDMM DDDDDDDD`, whose last two bytes are one little-endian number.
        case mediumDistance
        /// `LLMMM111 DDDDDDDD DDDDDDDD`, likewise.
        case largeDistance
        /// `LLMMM110`
        case previousDistance
        /// `1110LLLL`, or `11100000 LLLLLLLL`
        case literalsOnly
        /// `1111MMMM`, or `11110000 MMMMMMMM`, at the previous distance.
        case matchOnly
        case noOperation
        case endOfBlock
        case undefined

        /// The form that an instruction's first byte announces.
        init(opcode: Int) {
            switch opcode {
            case 0x06: self = .endOfBlock
            case 0x0E, 0x16: self = .noOperation
            case 0x1E, 0x26, 0x2E, 0x36, 0x3E, 0x70...0x7F, 0xD0...0xDF: self = .undefined
            case 0xA0...0xBF: self = .mediumDistance
            case 0xE0...0xEF: self = .literalsOnly
            case 0xF0...0xFF: self = .matchOnly
            case _ where opcode.bits(from: 0, count: 3) == 0b110: self = .previousDistance
            case _ where opcode.bits(from: 0, count: 3) == 0b111: self = .largeDistance
            default: self = .smallDistance
            }
        }
    }

    /// In an instruction that has both L and M, the match length is M plus this.
    private static let minMatchLength = 3
    /// A length that has a byte of its own is that byte plus this, since a shorter length fits in the opcode.
    private static let minLongLength = 16
    /// The bytes after the opcode that ends a block.
    private static let endPaddingSize = 7

    private(set) var literalCount = 0
    private(set) var matchLength = 0
    /// Nil if the instruction reuses the previous distance.
    private(set) var distance: Int?

    /// Reads an instruction up to its literals. Nil for the one that ends the block.
    static func read(from input: inout BlockInput) throws(InputError) -> LZVNInstruction? {
        let opcode = try input.read(UInt8.self)
        switch Form(opcode: opcode) {
        case .smallDistance:
            let highBits = opcode.bits(from: 0, count: 3)
            let lowByte = try input.read(UInt8.self)
            return withLengths(in: opcode, distance: (highBits << UInt8.bitWidth) | lowByte)
        case .mediumDistance:
            return withMediumDistance(opcode: opcode, operand: try input.read(UInt16.self))
        case .largeDistance:
            return withLengths(in: opcode, distance: try input.read(UInt16.self))
        case .previousDistance:
            return withLengths(in: opcode, distance: nil)
        case .literalsOnly:
            return LZVNInstruction(literalCount: try readSoleLength(opcode: opcode, from: &input))
        case .matchOnly:
            return LZVNInstruction(matchLength: try readSoleLength(opcode: opcode, from: &input))
        case .noOperation:
            return LZVNInstruction()
        case .endOfBlock:
            try input.skip(endPaddingSize)
            return nil
        case .undefined:
            throw .damaged("an instruction is undefined")
        }
    }

    /// The instruction for an opcode that starts with `LLMMM`.
    private static func withLengths(in opcode: Int, distance: Int?) -> LZVNInstruction {
        LZVNInstruction(
            literalCount: opcode.bits(from: 6, count: 2),
            matchLength: minMatchLength + opcode.bits(from: 3, count: 3),
            distance: distance)
    }

    private static func withMediumDistance(opcode: Int, operand: Int) -> LZVNInstruction {
        let lengthHighBits = opcode.bits(from: 0, count: 3)
        let lengthLowBits = operand.bits(from: 0, count: 2)
        return LZVNInstruction(
            literalCount: opcode.bits(from: 3, count: 2),
            matchLength: minMatchLength + ((lengthHighBits << 2) | lengthLowBits),
            distance: operand.bits(from: 2, count: 14))
    }

    /// The length in an instruction that has only literals or only a match.
    private static func readSoleLength(opcode: Int, from input: inout BlockInput) throws(InputError) -> Int {
        let shortLength = opcode.bits(from: 0, count: 4)
        if shortLength != 0 { return shortLength }
        return minLongLength + (try input.read(UInt8.self))
    }
}

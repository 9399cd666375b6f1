import Support

/// A `bvxn` block: instructions that each copy some literals and then a match. Encoders use it for small files.
struct LZVNBlock {
    /// The input offset at which the block ends.
    private let endOffset: Int
    /// The distance of the latest match, which an instruction may use again.
    private var distance = 0
    private(set) var hasEnded = false

    /// Reads what the header holds after the magic and the decoded size.
    init(startingIn input: inout BlockInput) throws(InputError) {
        let payloadSize = try input.read(UInt32.self)
        endOffset = input.offset + payloadSize
    }

    /// Decodes until it has produced about `amount` bytes, or the block has ended.
    mutating func decode(
        about amount: Int, from input: inout BlockInput, to output: inout OutputWindow
    ) throws(InputError) {
        let remainingAtPause = output.remainingInBlock - amount
        while output.remainingInBlock > remainingAtPause {
            guard let instruction = try LZVNInstruction.read(from: &input) else {
                guard input.offset == endOffset else { throw .damaged("a block ends early") }
                try output.endBlock()
                hasEnded = true
                return
            }
            distance = instruction.distance ?? distance
            try output.append(try input.take(instruction.literalCount))
            try output.appendMatch(length: instruction.matchLength, distance: distance)
            guard input.offset < endOffset else { throw .damaged("a block has no end") }
        }
    }
}

import CheckedBytes
import Support

/// Decodes Apple's LZFSE as a stream, holding at most one block and the history that matches can reach.
///
/// LZFSE is a series of blocks. A compressed block alternates literals, which are bytes given as they are, with
/// matches, which repeat earlier output from some distance back. A match may reach into an earlier block.
package final class LZFSEStream: ByteStream {
    /// A block starts with "bvx" and one of these characters.
    private enum BlockKind: Unicode.Scalar {
        case raw = "-"
        case lzvn = "n"
        case entropyWithPlainHeader = "1"
        case entropyWithPackedHeader = "2"
        case endOfStream = "$"
    }

    /// The decoder's state. An entropy block is decoded in one step, so it has no case here.
    private enum State {
        case betweenBlocks
        case inRawBlock
        case inLZVNBlock(LZVNBlock)
        case ended
    }

    private static let markPrefix: StaticString = "bvx"
    private static let markSize = 4
    /// Raw and LZVN blocks can be of any size, so they are decoded about this much at a time.
    private static let stepSize = 64 * Int.kibibyte

    private var input: BlockInput
    private var output = OutputWindow()
    private var state = State.betweenBlocks

    package init(compressed: ByteReader) {
        input = BlockInput(compressed)
    }

    package func read(into buffer: MutableBytes) throws(InputError) -> Int {
        while !output.hasUnread {
            output.forgetOldHistory()
            switch state {
            case .betweenBlocks: state = try startBlock()
            case .inRawBlock: state = try continueRawBlock()
            case .inLZVNBlock(let block): state = try continueLZVNBlock(block)
            case .ended: return 0
            }
        }
        return output.read(into: buffer)
    }

    private func startBlock() throws(InputError) -> State {
        let mark = try input.take(Self.markSize)
        guard mark.starts(with: Self.markPrefix) else { throw .damaged("a block has an unknown mark") }
        let kind = BlockKind(rawValue: Unicode.Scalar(mark[Self.markSize - 1]))
        if kind != .endOfStream {
            output.startBlock(size: try input.read(UInt32.self))
        }

        switch kind {
        case .raw:
            return .inRawBlock
        case .lzvn:
            return .inLZVNBlock(try LZVNBlock(startingIn: &input))
        case .entropyWithPlainHeader:
            try EntropyBlock(header: EntropyHeader(plain: &input)).decode(from: &input, to: &output)
            return .betweenBlocks
        case .entropyWithPackedHeader:
            try EntropyBlock(header: EntropyHeader(packed: &input)).decode(from: &input, to: &output)
            return .betweenBlocks
        case .endOfStream:
            return .ended
        case nil:
            throw .damaged("a block has an unknown mark")
        }
    }

    private func continueRawBlock() throws(InputError) -> State {
        let bytes = try input.take(min(output.remainingInBlock, Self.stepSize))
        try output.append(bytes)
        return output.remainingInBlock == 0 ? .betweenBlocks : .inRawBlock
    }

    private func continueLZVNBlock(_ block: consuming LZVNBlock) throws(InputError) -> State {
        try block.decode(about: Self.stepSize, from: &input, to: &output)
        return block.hasEnded ? .betweenBlocks : .inLZVNBlock(block)
    }
}

extension InputError {
    /// The error for any kind of corrupt LZFSE data.
    static func damaged(_ detail: String) -> InputError {
        InputError("its LZFSE data is damaged: \(detail)")
    }
}

import CheckedBytes

/// Gives parsers any range of a file, in any order, whether it lies in memory, on disk or in a compressed stream.
///
/// A stream is cheapest to read at rising offsets, since going back means unpacking it again from its start.
/// So a parser should ask for a whole table at once, and keep it. A reader serves one thread at a time.
package final class ByteReader {
    private enum Backing {
        case memory(Bytes)
        case seekable(SeekingReader)
        /// The first pass only moves forward, so that `finish` can run it to the checksum at the stream's end. Earlier
        /// offsets are read through `rereader`.
        case stream(firstPass: StreamPass, rereader: (any RangeReader)?)
    }

    /// How often a stream may be started. It bounds the work that a file with scattered parts can cause.
    package static let passLimit = 16

    /// The declared length. Reading throws if a stream ends before this length.
    package let size: Int
    private let backing: Backing

    package init(_ whole: Bytes) {
        size = whole.count
        backing = .memory(whole)
    }

    /// Reads only the parts of the input that are asked for.
    package init(_ input: any SeekableInput) {
        size = input.size
        backing = .seekable(SeekingReader(input))
    }

    /// Reads a stream that cannot be reopened, so offsets must increase.
    package init(_ stream: any ByteStream, size: Int) {
        self.size = size
        backing = .stream(firstPass: StreamPass(stream), rereader: nil)
    }

    /// A stream that `open` starts anew when a read goes backwards, for at most `passLimit` passes in all.
    package init(size: Int, opening open: @escaping () throws(InputError) -> any ByteStream) throws(InputError) {
        self.size = size
        backing = .stream(firstPass: StreamPass(try open()), rereader: ReopeningReader(opening: open))
    }

    /// A stream that checks the bytes of `input` and passes them on unchanged, so going back costs no further pass.
    package init(_ stream: any ByteStream, checking input: any SeekableInput) {
        size = input.size
        backing = .stream(firstPass: StreamPass(stream), rereader: SeekingReader(input))
    }

    /// Whether going back may mean unpacking the file again.
    package var isStream: Bool {
        if case .stream = backing { true } else { false }
    }

    /// Whether reading any part of it costs no further memory.
    package var isInMemory: Bool {
        if case .memory = backing { true } else { false }
    }

    /// The bytes at `offset`, fewer than `count` only at the end. They never change, however long they are kept.
    package func bytes(at offset: Int, count: Int) throws(InputError) -> Bytes {
        guard offset >= 0 else { throw InputError("a part lies before its start") }
        guard offset < size, count > 0 else { return .empty }
        let range = offset..<offset + min(count, size - offset)

        switch backing {
        case .memory(let whole):
            return whole.slice(range)
        case .seekable(let reader):
            return try reader.bytes(in: range)
        case .stream(let firstPass, let rereader):
            if firstPass.canReach(offset) { return try firstPass.bytes(in: range) }
            guard let rereader else { throw InputError("its parts overlap") }
            return try rereader.bytes(in: range)
        }
    }

    /// The part of the range that exists.
    package func bytes(in range: Range<Int>) throws(InputError) -> Bytes {
        try bytes(at: range.lowerBound, count: range.clamped(to: 0..<size).count)
    }

    /// Reads a stream to its end, where its checksum is verified.
    package func finish() throws(InputError) {
        guard case .stream(let firstPass, _) = backing else { return }
        try firstPass.finish()
    }
}

import CheckedBytes
import Support

/// The compressed bytes, read from first to last.
struct BlockInput {
    /// Most fields are a byte or two, so the reader is asked for many of them at once.
    private static let readAhead = 16 * Int.kibibyte

    private let reader: ByteReader
    private(set) var offset = 0
    /// What the reader gave last, and the offset at which that starts.
    private var buffer = Bytes.empty
    private var bufferOffset = 0

    init(_ reader: ByteReader) {
        self.reader = reader
    }

    /// The next `count` bytes, which must exist.
    mutating func take(_ count: Int) throws(InputError) -> Bytes {
        let start = try advance(by: count)
        return buffer.slice(from: start, to: start + count)
    }

    mutating func skip(_ count: Int) throws(InputError) {
        _ = try advance(by: count)
    }

    /// The next field, which is a little-endian integer of this type.
    mutating func read<Field: FixedWidthInteger & BitwiseCopyable>(_ type: Field.Type) throws(InputError) -> Int {
        let start = try advance(by: MemoryLayout<Field>.size)
        return Int(buffer.littleEndian(type, at: start) ?? 0)
    }

    /// The next `count` fields, which are all of this type.
    mutating func read<Field: FixedWidthInteger & BitwiseCopyable>(
        _ type: Field.Type, count: Int
    ) throws(InputError) -> [Int] {
        var fields: [Int] = []
        for _ in 0..<count {
            fields.append(try read(type))
        }
        return fields
    }

    /// Moves past the next `count` bytes, and returns their offset in the buffer.
    private mutating func advance(by count: Int) throws(InputError) -> Int {
        if offset + count > bufferOffset + buffer.count {
            buffer = try reader.bytes(at: offset, count: max(count, Self.readAhead))
            bufferOffset = offset
            guard buffer.count >= count else { throw .damaged("it is cut short") }
        }
        let start = offset - bufferOffset
        offset += count
        return start
    }
}

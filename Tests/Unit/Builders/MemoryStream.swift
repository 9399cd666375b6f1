import Support

final class MemoryStream: ByteStream {
    private let content: [UInt8]
    private var offset = 0

    init(_ content: [UInt8]) {
        self.content = content
    }

    func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
        let count = min(buffer.count, content.count - offset)
        content.withBytes { buffer.copyMemory(from: $0.part(offset, offset + count)) }
        offset += count
        return count
    }
}

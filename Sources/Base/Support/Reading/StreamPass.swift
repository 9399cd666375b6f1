import CheckedBytes

/// One forward pass through a stream. Bytes before the current window are discarded.
final class StreamPass {
    private let stream: any ByteStream
    private var window = ReadWindow()
    private var isFinished = false
    /// The first error, which every later read throws again: a decoder is unreliable after an error, and a later caller
    /// must not miss an error that an earlier caller caught.
    private var failure: InputError?

    init(_ stream: any ByteStream) {
        self.stream = stream
    }

    /// Whether the offset is in the current window or after it.
    func canReach(_ offset: Int) -> Bool {
        !isFinished && offset >= window.range.lowerBound
    }

    /// The range must start at an offset that the pass can reach.
    func bytes(in range: Range<Int>) throws(InputError) -> Bytes {
        if let failure { throw failure }
        if let held = window.bytes(in: range) { return held }
        do {
            try advance(to: range)
        } catch {
            failure = error
            throw error
        }
        return window.prefix(range.count)
    }

    /// Reads on to the end, where the stream makes its checks.
    func finish() throws(InputError) {
        if let failure { throw failure }
        guard !isFinished else { return }
        do {
            try window.move(to: window.range.upperBound, capacity: 0)
            while try stream.read(into: window.space()) > 0 {}
        } catch {
            failure = error
            throw error
        }
        isFinished = true
    }

    private func advance(to range: Range<Int>) throws(InputError) {
        var gap = range.lowerBound - window.range.upperBound
        let capacity = max(range.count, ReadWindow.readAhead)
        try window.move(to: range.lowerBound, capacity: capacity)

        // After a gap the window is empty, so its space can take the bytes that are skipped.
        while gap > 0 {
            gap -= try readSome(into: window.space(upTo: gap))
        }
        while window.range.count < range.count {
            let count = try readSome(into: window.space(upTo: capacity))
            window.extend(by: count)
        }
    }

    private func readSome(into buffer: MutableBytes) throws(InputError) -> Int {
        let count = try stream.read(into: buffer)
        guard count > 0 else { throw .shorterThanDeclared }
        return count
    }
}

import CheckedBytes

/// In binary data a string can run straight into whatever comes next. Only a length in front tells where it stops.
extension MatchContext {
    /// A stored length that leaves fewer bytes than this for the URL is treated as a coincidence.
    private static let minURLLength = 10
    /// How many bytes to search backwards for the start of a Dart string.
    private static let dartStringReach = 1024
    /// Dart stores twice a string's length, since it keeps the lowest bit as a tag.
    private static let dartLengthFactor = 2
    private static let dartStoredLengthLimit: UInt64 = 8192
    /// Nibs and Dart snapshots write a number 7 bits to a byte, lowest first, and set this bit in the last byte.
    private static let lastByteMark = 0x80
    private static let bitsPerByte = 7
    /// How many bytes of the next field's tag may look like a part of the URL.
    private static let maxTagLength = 2

    /// The string of a Dart snapshot that holds the URL at `urlStart`. The eight bytes in front give its length.
    func dartString(around urlStart: Int) -> Range<Int>? {
        guard syntax == .binary else { return nil }
        var start = urlStart
        while start > urlStart - Self.dartStringReach, text.byte(at: start - 1).isText {
            start -= 1
        }

        guard let stored = text.littleEndian(UInt64.self, at: start - MemoryLayout<UInt64>.size),
            stored < Self.dartStoredLengthLimit,
            Int(stored).isMultiple(of: Self.dartLengthFactor)
        else { return nil }
        let end = start + Int(stored) / Self.dartLengthFactor
        guard end >= urlStart + Self.minURLLength, end <= text.count else { return nil }

        let holdsNUL = text.slice(from: urlStart, to: end).firstIndex(of: 0) != nil
        return holdsNUL ? nil : start..<end
    }

    /// Where a URL ends whose length is stored just in front of it, as in nibs, Unity assets, protocol buffers and the
    /// clusters of a Dart snapshot. `run` is all the bytes that could be a part of the URL.
    func endByStoredLength(of run: Range<Int>) -> Int? {
        guard syntax == .binary, !followsText(run.lowerBound) else { return nil }
        func fits(_ length: Int) -> Bool {
            length >= Self.minURLLength && length <= run.count
        }

        let wordOffset = run.lowerBound - MemoryLayout<UInt32>.size
        if let length = text.littleEndian(UInt32.self, at: wordOffset).map(Int.init), fits(length) {
            return run.lowerBound + length
        }
        if let length = shortLength(before: run), fits(length) {
            return run.lowerBound + length
        }
        return nil
    }

    /// Whether the three bytes before the offset are text. The last of them is then not a stored length, even if its
    /// value happens to equal the URL's length.
    private func followsText(_ offset: Int) -> Bool {
        text.byte(at: offset - 1).isText && text.byte(at: offset - 2).isText && text.byte(at: offset - 3).isText
    }

    /// A stored length of one or two bytes. That could easily be a coincidence, so it must be within `maxTagLength` of
    /// the run's length.
    private func shortLength(before run: Range<Int>) -> Int? {
        func agrees(_ length: Int) -> Bool {
            (0...Self.maxTagLength).contains(run.count - length)
        }

        // A protocol buffer stores the length as a plain byte.
        let lastByte = Int(text.byte(at: run.lowerBound - 1))
        if agrees(lastByte) { return lastByte }
        guard lastByte >= Self.lastByteMark else { return nil }

        // A nib stores it as a byte with `lastByteMark` set.
        let highBits = lastByte - Self.lastByteMark
        if agrees(highBits) { return highBits }

        // Dart also sets `lastByteMark`, and for a longer string puts a byte without it first.
        let shortDartLength = highBits / Self.dartLengthFactor
        if agrees(shortDartLength) { return shortDartLength }
        let lowBits = Int(text.byte(at: run.lowerBound - 2))
        guard lowBits < Self.lastByteMark else { return nil }
        let longDartLength = (highBits << Self.bitsPerByte | lowBits) / Self.dartLengthFactor
        return agrees(longDartLength) ? longDartLength : nil
    }
}

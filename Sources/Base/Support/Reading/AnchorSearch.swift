import CheckedBytes

/// The first four bytes of something to search for. They are kept as a number, since every run builds a thousand.
package struct SearchAnchor: Hashable, Sendable {
    package static let length = 4

    fileprivate let word: UInt32

    package init(_ start: Bytes) {
        guard let word = start.littleEndian(UInt32.self, at: 0) else { preconditionFailure("an anchor is too short") }
        self.word = word
    }

    package init(_ firstThree: Bytes, followedBy last: UInt8) {
        precondition(firstThree.count == Self.length - 1, "an anchor is too short")
        word = firstThree.reversed().reduce(UInt32(last)) { word, byte in word << UInt8.bitWidth | UInt32(byte) }
    }
}

/// Finds any of many anchors in one pass.
///
/// The search tests only every second offset. Such an offset holds either the first three or the last three bytes of
/// any anchor, and a table of their hashes rules out nearly every offset.
package struct AnchorSearch<Meaning: Sendable>: Sendable {
    private let filter: AnchorFilter
    private let meanings: [Meaning]

    package init(_ anchors: [(anchor: SearchAnchor, meaning: Meaning)]) {
        filter = AnchorFilter(anchors.map { each in each.anchor.word })
        meanings = anchors.map { each in each.meaning }
    }

    /// Visits the anchors in order for as long as `body` returns true. An anchor in the last five bytes may be missed.
    package func forEachAnchor(in text: Bytes, _ body: (_ offset: Int, Meaning) -> Bool) {
        filter.forEachAnchor(in: text) { offset, index in body(offset, meanings[index]) }
    }
}

/// The search itself. It is separate from the generic type so that it is compiled once, with no generic overhead.
private struct AnchorFilter {
    /// The flags in the `marks` table.
    private static var startsHere: UInt8 { 1 }
    private static var startedBefore: UInt8 { 2 }

    private static var step: Int { 2 }
    private static var slotCount: Int { 1 << UInt16.bitWidth }
    /// Knuth's multiplier, shifted so that the product ignores a word's fourth byte.
    private static var multiplier: UInt32 { 0x9E37_79B1 &<< 8 }

    private let marks: Bytes
    private var indexesByWord: [UInt32: [Int]] = [:]

    init(_ words: [UInt32]) {
        let marks = MutableBytes(count: Self.slotCount)
        indexesByWord.reserveCapacity(words.count)
        for (index, word) in words.enumerated() {
            marks[Self.slot(of: word)] |= Self.startsHere
            marks[Self.slot(of: word >> UInt8.bitWidth)] |= Self.startedBefore
            indexesByWord[word, default: []].append(index)
        }
        self.marks = marks.bytes
    }

    func forEachAnchor(in text: Bytes, _ body: (_ offset: Int, _ index: Int) -> Bool) {
        func visit(_ offset: Int) -> Bool {
            guard let word = text.littleEndian(UInt32.self, at: offset), let found = indexesByWord[word] else {
                return true
            }
            return found.allSatisfy { index in body(offset, index) }
        }

        var next = 0
        while let hit = Self.firstHit(in: text, from: next, marks: marks) {
            if hit.mark & Self.startedBefore != 0, !visit(hit.offset - 1) { return }
            if hit.mark & Self.startsHere != 0, !visit(hit.offset) { return }
            next = hit.offset + Self.step
        }
    }

    private static func slot(of word: UInt32) -> Int {
        Int(truncatingIfNeeded: (word &* multiplier) &>> 16)
    }

    @inline(never) private static func firstHit(in text: Bytes, from start: Int, marks: Bytes) -> (
        offset: Int, mark: UInt8
    )? {
        var offset = start
        while let word = text.littleEndian(UInt32.self, at: offset) {
            let mark = marks.byte(at: slot(of: word))
            if mark != 0 { return (offset, mark) }
            offset &+= step
        }
        return nil
    }
}

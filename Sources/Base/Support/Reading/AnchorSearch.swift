import CheckedBytes

/// Finds any of many four-byte patterns, called anchors, in one pass.
///
/// The search tests only every second offset. Such an offset holds either the first three or the last three bytes of
/// any anchor, and a table of their hashes rules out nearly every offset.
package struct AnchorSearch<Meaning: Sendable>: Sendable {
    package static var anchorLength: Int { 4 }

    private let filter: AnchorFilter
    private let meanings: [Meaning]

    /// Only the first four bytes of each anchor count.
    package init(_ anchors: [(bytes: [UInt8], meaning: Meaning)]) {
        filter = AnchorFilter(anchors.map { anchor in anchor.bytes })
        meanings = anchors.map { anchor in anchor.meaning }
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

    init(_ anchors: [[UInt8]]) {
        let marks = MutableBytes(count: Self.slotCount)
        for (index, anchor) in anchors.enumerated() {
            guard let word = Bytes(anchor).littleEndian(UInt32.self, at: 0) else { continue }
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

import ARM64
import CheckedBytes

/// The two words of a Swift string that is a literal.
enum SwiftString {
    /// Up to 15 bytes lie in the words themselves.
    case small(Bytes)
    case large(address: UInt64, count: Int)

    /// The pointer of a large string lies this far before its bytes, where a buffer on the heap would have its header.
    static let bias: UInt64 = 32

    private static let tagShift = 56
    private static let largeTag: UInt8 = 0x80
    /// The lower half of such a tag is the count. The first is for ASCII.
    private static let smallTags: [UInt8] = [0xE0, 0xA0]
    private static let countMask: UInt8 = 0x0F
    /// ASCII, normalised, and with its bytes after its header.
    private static let literalFlags: UInt64 = 0xD000_0000_0000_0000
    private static let largeCountMask: UInt64 = 0xFFFF_FFFF_FFFF

    init?(_ first: UInt64, _ second: UInt64) {
        guard Self.isSecondWord(second) else { return nil }
        if let address = Self.address(inSecondWord: second) {
            self = .large(address: address, count: Int(first & Self.largeCountMask))
            return
        }

        let count = Int(Self.tag(of: second) & Self.countMask)
        let stored = [first, second].flatMap(\.bytesFromLowest).dropLast()
        // Two words that do not belong together seldom agree on the count.
        guard !stored.prefix(count).contains(0), stored.dropFirst(count).allSatisfy({ byte in byte == 0 }) else {
            return nil
        }
        self = .small(Bytes(stored.prefix(count)))
    }

    /// The two words of a large literal.
    static func words(address: UInt64, count: Int) -> (UInt64, UInt64) {
        (literalFlags | UInt64(count), UInt64(largeTag) << tagShift | (address - bias))
    }

    static func isSecondWord(_ word: UInt64) -> Bool {
        tag(of: word) == largeTag || isSecondWordOfSmall(word)
    }

    static func isSecondWordOfSmall(_ word: UInt64) -> Bool {
        smallTags.contains(tag(of: word) & ~countMask)
    }

    /// Where the bytes of a large string lie.
    static func address(inSecondWord word: UInt64) -> UInt64? {
        guard tag(of: word) == largeTag else { return nil }
        return word & .lowBits(tagShift) + bias
    }

    private static func tag(of word: UInt64) -> UInt8 { UInt8(word >> tagShift) }
}

extension UInt64 {
    var bytesFromLowest: [UInt8] {
        stride(from: 0, to: Self.bitWidth, by: UInt8.bitWidth).map { shift in UInt8(truncatingIfNeeded: self >> shift) }
    }
}

import CheckedBytes
import LoadedCode

/// A string or some bytes whose content, or whose beginning, is known.
package struct TracedText: Hashable, Sendable {
    package let bytes: Bytes
    /// False if the code has added to it, or may change it.
    package let isWhole: Bool

    package init(bytes: Bytes, isWhole: Bool = true) {
        self.bytes = bytes
        self.isWhole = isWhole
    }

    package var string: String { bytes.text }
}

/// The strings and bytes that traced calls produce. Each entry has made-up addresses, laid out as Swift lays out an
/// array and the storage of a `Data`. So inlined code that unpacks a `String`, a `Data` or an array needs no model.
struct ConstantPool {
    /// The offsets in an entry. An array's header precedes its elements.
    private enum Layout {
        static let arrayCount: UInt64 = 16
        static let bytes = SwiftString.bias
        static let storage: UInt64 = 0x4000
        static let bytesInStorage = storage + 16
        static let lengthInStorage = storage + 24
        static let offsetInStorage = storage + 40
        static let size: UInt64 = 0x8000
    }

    static let addresses = AddressSpace.addressLimit..<Memory.heapStart
    /// Longer content is cut, and is then no longer whole.
    static let maxLength = 8192

    private var texts: [TracedText] = []
    private var indexByText: [TracedText: Int] = [:]

    subscript(index: Int) -> TracedText { texts[index] }

    mutating func index(of text: TracedText) -> Int {
        if let known = indexByText[text] { return known }
        indexByText[text] = texts.count
        texts.append(text)
        return texts.count - 1
    }

    static func address(ofArray index: Int) -> UInt64 { addresses.lowerBound + UInt64(index) * Layout.size }
    static func address(ofBytes index: Int) -> UInt64 { address(ofArray: index) + Layout.bytes }
    static func address(ofStorage index: Int) -> UInt64 { address(ofArray: index) + Layout.storage }

    /// From the address to the end of its entry.
    func bytes(from address: UInt64) -> Bytes? {
        guard let (text, offset) = entry(at: address), (Layout.bytes..<Layout.storage).contains(offset) else {
            return nil
        }
        return text.bytes.slice(from: Int(offset - Layout.bytes))
    }

    func load(from address: UInt64, size: Int) -> Value {
        guard let (text, offset) = entry(at: address) else { return .unknown }
        switch offset {
        case Layout.arrayCount, Layout.lengthInStorage:
            return .number(UInt64(text.bytes.count))
        case Layout.bytesInStorage:
            return .number(address - offset + Layout.bytes)
        case Layout.offsetInStorage:
            return .number(0)
        default:
            guard let bytes = bytes(from: address) else { return .unknown }
            return .number(bytes.slice(to: size).littleEndianNumber)
        }
    }

    private func entry(at address: UInt64) -> (text: TracedText, offset: UInt64)? {
        guard Self.addresses.contains(address) else { return nil }
        let (index, offset) = (address - Self.addresses.lowerBound).quotientAndRemainder(dividingBy: Layout.size)
        return index < texts.count ? (texts[Int(index)], offset) : nil
    }
}

extension Bytes {
    /// The number that up to eight bytes make.
    var littleEndianNumber: UInt64 {
        reversed().reduce(0) { number, byte in number << UInt8.bitWidth | UInt64(byte) }
    }
}

import CheckedBytes

/// Steps through the names of one table of symbols or selectors.
///
/// Every table that names imports holds them NUL-terminated, so one pass serves stripped and unstripped files,
/// chained fixups and bind opcodes alike.
struct NameScanner {
    /// Shorter runs of bytes are passed over. They are mostly the operands of bind opcodes.
    private static let minNameLength = 3

    private var offset = 0
    // Among bind opcodes, a name follows other bytes and then the opcode that sets the symbol. That is 0x40, an "@",
    // or 0x41, an "A", for a weak import. The name itself starts with an underscore.
    private var strongBinds = ForwardSearch(for: "@_")
    private var weakBinds = ForwardSearch(for: "A_")

    /// Where the next name lies. Every call must be given the same table.
    mutating func nextName(in table: Bytes) -> Range<Int>? {
        while offset < table.count {
            let end = table.firstIndex(of: 0, from: offset) ?? table.count
            let run = offset..<end
            offset = end + 1
            if run.count >= Self.minNameLength {
                return startOfName(within: run, in: table)..<end
            }
        }
        return nil
    }

    private mutating func startOfName(within run: Range<Int>, in table: Bytes) -> Int {
        if table[run.lowerBound] == "_" {
            return run.lowerBound
        }
        if let opcode = strongBinds.firstIndex(within: run, in: table) ?? weakBinds.firstIndex(within: run, in: table) {
            return opcode + 1
        }
        return run.lowerBound
    }
}

/// Looks for a text in rising ranges of the same bytes. It remembers the hit ahead, and so reads them only once.
private struct ForwardSearch {
    private let text: StaticString
    private var nextHit = -1

    init(for text: StaticString) {
        self.text = text
    }

    mutating func firstIndex(within range: Range<Int>, in bytes: Bytes) -> Int? {
        if nextHit < range.lowerBound {
            nextHit = bytes.firstIndex(of: text, from: range.lowerBound) ?? bytes.count
        }
        return range.contains(nextHit) ? nextHit : nil
    }
}

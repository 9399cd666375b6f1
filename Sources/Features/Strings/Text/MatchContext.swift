import CheckedBytes

/// Some text with its syntax. It judges a URL or a host name by the bytes round it.
///
/// Each look ahead or behind has a short reach, so that no input can make the work grow faster than its size.
struct MatchContext {
    /// The most white space that is skipped to find what stands next to a hit.
    private static let spaceReach = 64

    let text: Bytes
    let syntax: Syntax
    /// Whether literals may stand end to end in it with nothing between them, as Rust and Go store theirs.
    let mayBePacked: Bool

    init(text: Bytes, syntax: Syntax) {
        self.text = text
        self.syntax = syntax
        mayBePacked = syntax == .binary
    }

    init(_ wide: WideString) {
        text = wide.narrowed
        syntax = .string
        mayBePacked = true
    }

    /// What stands before `offset` in the same NUL-terminated string, up to `reach` bytes of it.
    func string(before offset: Int, reach: Int) -> Bytes {
        let lead = text.slice(from: offset - reach, to: offset)
        let endOfLastString = lead.lastIndex(of: "\0") ?? -1
        return lead.slice(from: endOfLastString + 1)
    }

    /// The offset of the nearest byte before `offset` that is neither white space nor the backslash of an escape.
    /// It is -1 if the text starts first.
    func lastNonSpace(before offset: Int) -> Int {
        let earliest = max(0, offset - Self.spaceReach)
        var index = offset - 1
        while index >= earliest, text[index].isSpace || text[index] == "\\" {
            index -= 1
        }
        return index
    }

    /// The offset of the nearest byte from `offset` on that is not white space. It is the count if the text ends first.
    func firstNonSpace(from offset: Int) -> Int {
        let limit = min(offset + Self.spaceReach, text.count)
        var index = offset
        while index < limit, text[index].isSpace {
            index += 1
        }
        return index
    }
}

import CheckedBytes

/// A text and its syntax, used to classify a matched URL or host name by the bytes around it.
///
/// Every lookahead and lookbehind is bounded, so that the work stays linear in the size of the input.
struct MatchContext {
    /// The maximum amount of white space that is skipped to find the bytes next to a match.
    private static let spaceReach = 64

    let text: Bytes
    let syntax: Syntax
    /// Whether string literals may be packed end to end with no separator, as Rust and Go store them.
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

    /// Up to `reach` bytes that precede `offset` in the same NUL-terminated string.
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

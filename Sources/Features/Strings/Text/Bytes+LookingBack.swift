import CheckedBytes

extension Bytes {
    /// Whether the text ends just before `offset`.
    func matches(_ text: StaticString, before offset: Int) -> Bool {
        matches(text, at: offset - text.utf8CodeUnitCount)
    }

    /// Whether the text, which must be in lower case, ends just before `offset` in any case.
    func matchesIgnoringCase(_ text: StaticString, before offset: Int) -> Bool {
        matchesIgnoringCase(text, at: offset - text.utf8CodeUnitCount)
    }

    /// The offset of the last case-insensitive match of `text`, which must be in lower case.
    func lastIndexIgnoringCase(of text: StaticString) -> Int? {
        let first = Bytes(literal: text)[0]
        return indices.last { offset in self[offset].lowercased == first && matchesIgnoringCase(text, at: offset) }
    }

    /// Whether the bytes end with `word` as a whole word, ignoring case. `word` must be in lower case.
    func endsWithWord(_ word: StaticString) -> Bool {
        endsIgnoringCase(with: word) && !byte(at: count - word.utf8CodeUnitCount - 1).isAlphanumeric
    }
}

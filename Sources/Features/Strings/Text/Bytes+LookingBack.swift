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

    /// Where the text, which must be in lower case, last starts in any case.
    func lastIndexIgnoringCase(of text: StaticString) -> Int? {
        let first = Bytes(literal: text)[0]
        return indices.last { offset in self[offset].lowercased == first && matchesIgnoringCase(text, at: offset) }
    }

    /// Whether it ends with the word, which must be in lower case, and not with a longer one.
    func endsWithWord(_ word: StaticString) -> Bool {
        endsIgnoringCase(with: word) && !byte(at: count - word.utf8CodeUnitCount - 1).isAlphanumeric
    }
}

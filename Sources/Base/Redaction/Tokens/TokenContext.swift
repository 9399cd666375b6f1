import CheckedBytes

/// Decides from the bytes around it whether text that has a token's form is a token.
struct TokenContext {
    enum Fit {
        case clear
        /// It runs into the next literal, and a form with a longer run may fit better.
        case unclearEnd
        /// It is part of a name or of other data.
        case none
    }

    /// How much of a neighbouring word is read.
    private static let neighbourLength = 24
    /// A neighbour of at most this length, such as `EOF`, is not the rest of a random text.
    private static let maxShortNeighbourLength = 4
    /// One random token in a thousand starts with this many lower-case letters.
    private static let minWordLength = 8
    /// Base64 on only one side must be this long, since a key id may lie beside its secret half.
    private static let minOneSidedBase64Length = 100

    private let token: VendorToken
    private let form: TokenForm
    private let text: Bytes
    private let hasStoredLength: Bool

    init(_ token: VendorToken, of form: TokenForm, in text: Bytes, hasStoredLength: Bool) {
        self.token = token
        self.form = form
        self.text = text
        self.hasStoredLength = hasStoredLength
    }

    func fit(isPacked: Bool) -> Fit {
        if form.mayLookLikeName, text.slice(token.secretPart).readsAsName { return .none }
        if !form.isDistinctive, liesInBase64 { return .none }
        let before =
            startsWord ? .empty : run(before: token.range.lowerBound, upTo: Self.neighbourLength, \.isAlphanumeric)
        let after = run(from: token.range.upperBound, upTo: Self.neighbourLength, \.isAlphanumeric)
        if before.isEmpty, after.isEmpty { return .clear }
        guard isPacked else { return .none }
        // In a symbol such as `ligature_coverage_offset17h…`, the marker `re_` ends one word and another follows it.
        let secretStart = text.slice(token.secretPart).slice(to: Self.minWordLength)
        if form.mayLookLikeName, !before.isEmpty, secretStart.allSatisfy(\.isLowercase) { return .none }

        // A marker of letters alone can end a word, or occur in any random text.
        if !form.isDistinctive, form.marker.allSatisfy(\.isAlphanumeric) {
            let continuesWord = form.marker.allSatisfy(\.isLowercase) && !before.isEmpty
            let areWords = [before, after].allSatisfy { neighbour in
                neighbour.count <= Self.maxShortNeighbourLength || neighbour.readsAsWords
            }
            guard areWords, !continuesWord else { return .none }
        }
        return after.isEmpty || after.readsAsWords ? .clear : .unclearEnd
    }

    /// The last character of an escape, as in `\n`, `%20` and `\u003d`, is not part of a word. Nor is the `bot` that
    /// precedes Telegram's token in a URL.
    private var startsWord: Bool {
        let start = token.range.lowerBound
        return hasStoredLength || !text.byte(at: start - 1).isAlphanumeric || text.byte(at: start - 2) == "\\"
            || text.byte(at: start - 3) == "%" || text.matches("\\u00", at: start - 6)
            || text.matches("/bot", at: start - 4)
    }

    private var liesInBase64: Bool {
        let length = Self.minOneSidedBase64Length
        let sides = [
            run(before: token.range.lowerBound, upTo: length, \.isInBase64),
            run(from: token.range.upperBound, upTo: length, \.isInBase64),
        ]
        let random = sides.filter { side in
            // A list has a token or a hash on each line, and wrapped Base64 has both cases and few line breaks.
            side.count >= Self.neighbourLength && !side.readsAsWords && side.contains(where: \.isUppercase)
                && side.count(where: \.isLineBreak) <= 4
        }
        let isLine = [token.range.lowerBound - 1, token.range.upperBound].allSatisfy { offset in
            !text.byte(at: offset).isInBase64 || text.byte(at: offset).isLineBreak
        }
        return !isLine && (random.count == 2 || random.contains { side in side.count == length })
    }

    private func run(before end: Int, upTo limit: Int, _ belongs: (UInt8) -> Bool) -> Bytes {
        let candidates = text.slice(from: end - limit, to: end)
        return text.slice(from: end - candidates.reversed().prefix(while: belongs).count, to: end)
    }

    private func run(from start: Int, upTo limit: Int, _ belongs: (UInt8) -> Bool) -> Bytes {
        let candidates = text.slice(from: start, to: start + limit)
        return candidates.slice(to: candidates.prefix(while: belongs).count)
    }
}

extension UInt8 {
    /// In either alphabet, and wrapped into lines or not.
    fileprivate var isInBase64: Bool { isAlphanumeric || isLineBreak || isAny(of: "+/-_") }
}

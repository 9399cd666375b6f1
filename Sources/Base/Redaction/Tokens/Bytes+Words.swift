import CheckedBytes

/// Tells names and sentences from random text, by how much of it can be pronounced.
extension Bytes {
    private struct WordCount {
        var words = 0
        var letters = 0
        var vowels = 0
        /// The small letters that are in no word.
        var strayLetters = 0
    }

    private static let minWordLength = 3
    private static let maxConsonantsInRow = 4
    /// A longer random text is unlikely to be mostly words, but a miss there loses a real token.
    private static let maxShortLength = 20

    /// Whether two thirds of the letters and digits are in words.
    var readsAsWords: Bool { readsAsWords(share: 2.0 / 3, wordCount) }

    /// Whether it is a name in camel case, perhaps with acronyms, and not the random part of a token.
    var readsAsName: Bool {
        let found = wordCount
        let isWordsAndAcronyms = found.strayLetters == 0 && !contains(where: \.isDigit)
        return isWordsAndAcronyms || readsAsWords(share: count > Self.maxShortLength ? 0.85 : 2.0 / 3, found)
    }

    private func readsAsWords(share: Double, _ found: WordCount) -> Bool {
        // In English, a quarter of the letters are vowels and a word has four letters, at the least.
        found.words > 0 && Double(found.letters) >= share * Double(count(where: \.isAlphanumeric))
            && 4 * found.vowels >= found.letters && found.letters >= 4 * found.words
    }

    /// A word is a run of small letters, with the capital before it.
    private var wordCount: WordCount {
        var found = WordCount()
        var offset = 0
        while let first = slice(from: offset).firstIndex(where: \.isLowercase).map({ index in offset + index }) {
            offset = first + slice(from: first).prefix(while: \.isLowercase).count
            let word = slice(from: byte(at: first - 1).isUppercase ? first - 1 : first, to: offset)
            let vowels = word.count(where: \.isVowel)
            let hasCluster = word.split(whereSeparator: \.isVowel).contains { run in run.count > Self.maxConsonantsInRow
            }
            guard word.count >= Self.minWordLength, vowels > 0, !hasCluster else {
                found.strayLetters += offset - first
                continue
            }
            found.words += 1
            found.letters += word.count
            found.vowels += vowels
        }
        return found
    }
}

extension UInt8 {
    fileprivate var isVowel: Bool { lowercased.isAny(of: "aeiouy") }
}

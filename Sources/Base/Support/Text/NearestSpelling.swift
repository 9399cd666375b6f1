/// Finds what a mistyped name was meant to be.
extension String {
    /// No valid name is longer than this, and the limit keeps a huge text from taking a long time.
    private static let maxComparedSpellingLength = 100
    /// Even the shortest name may be this many edits away.
    private static let editsAlwaysAllowed = 2

    /// The candidate that this text is most likely a misspelling of. On a tie, the first candidate wins. Without
    /// `maxEdits`, up to half of a candidate may differ.
    package func nearest(among candidates: [String], within maxEdits: Int? = nil) -> String? {
        let typed = Array(lowercased().utf8.prefix(Self.maxComparedSpellingLength))
        var nearest: String?
        var fewestEdits = Int.max
        for candidate in candidates {
            let edits = editDistance(from: typed, to: Array(candidate.lowercased().utf8))
            let allowedEdits = maxEdits ?? Swift.max(Self.editsAlwaysAllowed, candidate.utf8.count / 2)
            if edits <= allowedEdits, edits < fewestEdits {
                nearest = candidate
                fewestEdits = edits
            }
        }
        return nearest
    }

    /// " Did you mean x?", or nothing.
    package func suggestion(among candidates: [String]) -> String {
        guard let meant = nearest(among: candidates) else { return "" }
        return " Did you mean \"\(meant)\"?"
    }
}

/// The fewest insertions, deletions and substitutions that turn `source` into `target`: the Levenshtein distance.
private func editDistance(from source: [UInt8], to target: [UInt8]) -> Int {
    // Element `n` is the distance from the part of the source read so far to the first `n` bytes of the target.
    var distances = Array(0...target.count)
    for sourceByte in source {
        // The distance without the latest byte of either text.
        var withoutBoth = distances[0]
        distances[0] += 1
        for (index, targetByte) in target.enumerated() {
            let byDeleting = distances[index + 1] + 1
            let byInserting = distances[index] + 1
            let bySubstituting = sourceByte == targetByte ? withoutBoth : withoutBoth + 1
            withoutBoth = distances[index + 1]
            distances[index + 1] = min(byDeleting, byInserting, bySubstituting)
        }
    }
    return distances[target.count]
}

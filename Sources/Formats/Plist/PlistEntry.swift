/// A key of a dictionary, with its value.
package struct PlistEntry: Sendable, Equatable {
    package var key: String
    package var value: PlistValue
    /// Nil in a binary plist.
    package var position: TextPosition?

    package init(_ key: String, _ value: PlistValue, position: TextPosition? = nil) {
        self.key = key
        self.value = value
        self.position = position
    }
}

/// The position of a key in a text plist. Lines and columns count from 1, and columns count code points.
///
/// The numbers are 32 bits wide because a plist may have a million keys.
package struct TextPosition: Sendable, Hashable {
    package var line: Int32
    package var column: Int32
    /// The column after the key, if it ends on the line where it starts.
    package var endColumn: Int32
    /// The line on which the key's value starts.
    package var valueLine: Int32
}

/// Which of two equal keys in one dictionary a reader keeps.
package enum DuplicateWinner: Sendable {
    case first, last
}

extension [PlistEntry] {
    /// The entry that takes effect for a key, which may be duplicated.
    package func entry(_ key: String, keeping winner: DuplicateWinner) -> PlistEntry? {
        switch winner {
        case .first: first { entry in entry.key == key }
        case .last: last { entry in entry.key == key }
        }
    }

    /// One entry for each key, in the order in which the keys first appear.
    package func resolved(keeping winner: DuplicateWinner) -> [PlistEntry] {
        var kept: [PlistEntry] = []
        var indexesByKey: [String: Int] = [:]
        for entry in self {
            guard let earlierIndex = indexesByKey[entry.key] else {
                indexesByKey[entry.key] = kept.count
                kept.append(entry)
                continue
            }
            if winner == .last {
                kept[earlierIndex] = entry
            }
        }
        return kept
    }
}

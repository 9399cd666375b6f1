/// A key in a plist, with the keys that lead to it.
package struct KeyLocation: Sendable {
    package var file: String
    /// The entries from the root's down to the key's own. Empty for the file as a whole.
    package var steps: [PlistEntry]

    package init(file: String, steps: [PlistEntry] = []) {
        self.file = file
        self.steps = steps
    }

    package var keyPath: [String] { steps.map(\.key) }

    /// Empty for the file as a whole.
    package var key: String { steps.last?.key ?? "" }

    /// An empty dictionary for the file as a whole.
    package var value: PlistValue { steps.last?.value ?? .dictionary([]) }

    /// Nil in a binary plist, and for the file as a whole.
    package var position: TextPosition? { steps.last?.position }

    /// The location of an entry in the dictionary at this location.
    package func appending(_ entry: PlistEntry) -> KeyLocation {
        KeyLocation(file: file, steps: steps + [entry])
    }
}

import Support

/// A file's path from its bundle's root, and what that says about the file's role.
struct PathInBundle {
    /// The folders, and then the file's name. There is always at least the name.
    private let parts: [String]

    init(_ path: String) {
        parts = path.components(separatedBy: "/")
    }

    var name: String { parts[parts.count - 1] }
    var folders: ArraySlice<String> { parts.dropLast() }

    /// Whether a folder on the way, or the file itself, has this name.
    func contains(_ part: String) -> Bool {
        parts.contains(part)
    }
}

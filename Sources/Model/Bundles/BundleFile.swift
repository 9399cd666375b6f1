import CheckedBytes

/// One file of a bundle. Paths are stored as bytes, since creating a String for each would cost more than the audit.
package struct BundleFile: Sendable {
    /// The kind of file expected at this path in the bundle.
    package enum Role: Sendable {
        /// The executable of the bundle or of a framework, so any content other than code is an error.
        case executable
        /// A file in Frameworks/ but outside any framework, which may be code whatever its name.
        case possibleCode
        case resource
        /// A part of a dSYM that is not code. It is not searched, but a seal covers it.
        case debugSymbols
    }

    /// Relative to the input's root.
    package let path: Bytes
    package let size: Int
    package let role: Role
    package var facts = Facts()
    private let bundlePathLength: Int

    /// `bundlePathLength` counts the bundle's own path with its trailing slash.
    package init(path: Bytes, bundlePathLength: Int, size: Int, role: Role) {
        self.path = path
        self.bundlePathLength = bundlePathLength
        self.size = size
        self.role = role
    }

    /// Relative to the bundle's root.
    package var innerPath: Bytes { path.slice(from: bundlePathLength) }

    /// The path as reports show it.
    package var name: String { path.text }
}

extension [BundleFile] {
    /// The files that have a fact of this type. An app may have 100,000 others, which this does not copy as `filter` would.
    package func having(_ type: any Sendable.Type) -> [BundleFile] {
        indices.filter { index in self[index].facts.index(of: ObjectIdentifier(type)) != nil }.map { index in
            self[index]
        }
    }
}

/// A symbolic link inside a bundle.
package struct BundleLink: Sendable {
    /// Relative to the input's root.
    package let path: Bytes
    /// As the link states it.
    package let target: Bytes

    package init(path: Bytes, target: Bytes) {
        self.path = path
        self.target = target
    }
}

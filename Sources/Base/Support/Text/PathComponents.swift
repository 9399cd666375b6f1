import CheckedBytes

/// Takes paths and names apart by their bytes. Swift's `split` and `contains` go by characters, and so overlook a
/// separator that has a combining mark after it.
extension String {
    /// The parts between occurrences of an ASCII separator, including empty parts.
    package func components(separatedBy separator: Unicode.Scalar) -> [String] {
        // An array splits faster than the view does.
        let parts = Array(utf8).split(separator: UInt8(ascii: separator), omittingEmptySubsequences: false)
        return parts.map { part in String(decoding: part, as: UTF8.self) }
    }

    /// The text after the last occurrence of an ASCII separator, or the whole text if there is none.
    package func lastComponent(separatedBy separator: Unicode.Scalar) -> String {
        guard let index = utf8.lastIndex(of: UInt8(ascii: separator)) else { return self }
        return String(decoding: utf8[index...].dropFirst(), as: UTF8.self)
    }

    package func contains(ascii character: Unicode.Scalar) -> Bool {
        utf8.contains { byte in byte == character }
    }

    /// The last name in a path, even if slashes follow it. A path without a name is returned whole.
    package var lastPathComponent: String {
        guard let last = utf8.lastIndex(where: { byte in byte != "/" }) else { return self }
        let name = utf8[...last]
        let start = name.lastIndex(of: UInt8(ascii: "/")).map(name.index(after:)) ?? name.startIndex
        return String(decoding: name[start...], as: UTF8.self)
    }
}

import CheckedBytes

/// Takes paths and names apart by their bytes. Swift's `split` and `contains` go by characters, and so overlook a
/// separator that has a combining mark after it.
extension String {
    /// The parts between occurrences of an ASCII separator, including empty parts.
    package func components(separatedBy separator: Unicode.Scalar) -> [String] {
        // This avoids the generic code of `split`, since it runs for each label of each host.
        let bytes = Bytes(utf8)
        var parts: [String] = []
        var start = 0
        while let end = bytes.firstIndex(of: UInt8(ascii: separator), from: start) {
            parts.append(bytes.slice(from: start, to: end).text)
            start = end + 1
        }
        parts.append(bytes.slice(from: start).text)
        return parts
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

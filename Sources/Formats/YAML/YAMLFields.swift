/// A mapping whose keys are known in advance, so that a misspelt key is an error and is not ignored.
package struct YAMLFields: Sendable {
    private let node: YAMLNode
    private let entries: [YAMLNode.Entry]

    package init(_ node: YAMLNode, keys: [String]) throws(YAMLError) {
        self.node = node
        entries = try node.entries()
        for entry in entries where !keys.contains(entry.key) {
            throw YAMLError(
                "unknown key \"\(entry.key)\"; the keys here are \(keys.joined(separator: ", "))", line: entry.line)
        }
    }

    package subscript(key: String) -> YAMLNode? {
        entries.first { entry in entry.key == key }?.value
    }

    package func required(_ key: String) throws(YAMLError) -> YAMLNode {
        guard let value = self[key] else { throw node.error("\"\(key)\" is missing") }
        return value
    }

    /// Empty if the key is absent.
    package func texts(_ key: String) throws(YAMLError) -> [String] {
        try self[key]?.texts() ?? []
    }

    /// False if the key is absent.
    package func flag(_ key: String) throws(YAMLError) -> Bool {
        try self[key]?.boolean() ?? false
    }
}

import CheckedBytes

/// Reads JSON as people save it: with a byte order mark, in UTF-16, with comments or with trailing commas.
package struct JSONReader {
    private static let nestingLimit = 256

    private var scanner: JSONScanner
    /// The keys that lead to an array whose elements go to `receive`.
    private let streamedPath: [String]
    private let receive: (JSON, _ line: Int) -> Void
    /// How many leading keys of `streamedPath` match the current position.
    private var keysOnPath = 0

    package static func read(_ content: Bytes) throws(InputError) -> JSON {
        try read(content, streaming: []) { _, _ in }
    }

    /// Passes each element of the array at `path` to `receive` with its line, and leaves that array empty in the
    /// result. This avoids holding all of a capture's bodies in memory.
    package static func read(
        _ content: Bytes, streaming path: [String], to receive: @escaping (JSON, _ line: Int) -> Void
    ) throws(InputError) -> JSON {
        let text = try TextEncoding.utf8(ofFile: content)
        var reader = JSONReader(scanner: JSONScanner(text), streamedPath: path, receive: receive)
        return try reader.readRoot()
    }

    private mutating func readRoot() throws(InputError) -> JSON {
        guard try scanner.peek() != nil else { throw InputError("the file is empty") }
        let root = try readValue(depth: 0)
        guard try scanner.peek() == nil else { throw scanner.failure("text follows the end of the JSON") }
        return root
    }

    /// `depth` is the number of arrays and objects around the value.
    private mutating func readValue(depth: Int) throws(InputError) -> JSON {
        guard depth < Self.nestingLimit else {
            throw scanner.failure("it nests deeper than the limit of \(Self.nestingLimit) levels")
        }
        if try scanner.take("\"") { return .string(try scanner.readRestOfString()) }
        if try scanner.take("[") { return .array(try readElements(depth: depth + 1)) }
        if try scanner.take("{") { return .object(try readMembers(depth: depth + 1)) }
        return try readLiteral()
    }

    /// Reads `true`, `false`, `null` or a number.
    private mutating func readLiteral() throws(InputError) -> JSON {
        let word = scanner.readWord()
        switch word {
        case "true": return .boolean(true)
        case "false": return .boolean(false)
        case "null": return .null
        default:
            guard let number = Double(word), number.isFinite else {
                throw scanner.failure("a value is expected; text needs straight double quotes")
            }
            return .number(number)
        }
    }

    /// Reads an array from after its `[`.
    private mutating func readElements(depth: Int) throws(InputError) -> [JSON] {
        var elements: [JSON] = []
        let isStreamed = !streamedPath.isEmpty && keysOnPath == streamedPath.count && depth == keysOnPath + 1
        while try !scanner.take("]") {
            if isStreamed {
                let line = scanner.currentLine()
                receive(try readValue(depth: depth), line)
            } else {
                elements.append(try readValue(depth: depth))
            }
            try endItem(inListClosedBy: "]")
        }
        return elements
    }

    /// Reads an object from after its `{`.
    private mutating func readMembers(depth: Int) throws(InputError) -> [JSON.Member] {
        var members: [JSON.Member] = []
        while try !scanner.take("}") {
            members.append(try readMember(depth: depth))
            try endItem(inListClosedBy: "}")
        }
        return members
    }

    private mutating func readMember(depth: Int) throws(InputError) -> JSON.Member {
        guard try scanner.take("\"") else { throw scanner.failure("a key in straight double quotes is expected") }
        let line = scanner.currentLine()
        let key = try scanner.readRestOfString()
        guard try scanner.take(":") else { throw scanner.failure("\":\" is expected") }
        let isOnPath = depth == keysOnPath + 1 && streamedPath.dropFirst(keysOnPath).first == key
        if isOnPath { keysOnPath += 1 }
        let value = try readValue(depth: depth)
        if isOnPath { keysOnPath -= 1 }
        return JSON.Member(key: key, value: value, line: line)
    }

    /// Takes the comma after an item. Only the last item may lack one.
    private mutating func endItem(inListClosedBy closing: Unicode.Scalar) throws(InputError) {
        if try scanner.take(",") { return }
        guard let next = try scanner.peek(), next == closing else {
            throw scanner.failure("\",\" or \"\(closing)\" is expected")
        }
    }
}

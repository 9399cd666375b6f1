/// A value of a YAML document, with the line on which it starts.
package struct YAMLNode: Sendable {
    package enum Content: Sendable {
        /// A quoted scalar is always a string. A plain one may also be a number, a Boolean or a name.
        case scalar(String, isQuoted: Bool)
        case sequence([YAMLNode])
        /// In the order of the document.
        case mapping([Entry])
    }

    package struct Entry: Sendable {
        package let key: String
        package let line: Int
        package let value: YAMLNode

        package init(key: String, line: Int, value: YAMLNode) {
            self.key = key
            self.line = line
            self.value = value
        }
    }

    package let content: Content
    package let line: Int

    package init(_ content: Content, line: Int) {
        self.content = content
        self.line = line
    }

    /// The elements of a sequence. Any other node counts as a sequence of one, so that a single item needs no brackets.
    package var items: [YAMLNode] {
        guard case .sequence(let elements) = content else { return [self] }
        return elements
    }

    package var isMapping: Bool {
        if case .mapping = content { true } else { false }
    }

    /// The text of a scalar that is not quoted.
    package var plainText: String? {
        guard case .scalar(let text, isQuoted: false) = content else { return nil }
        return text
    }

    package func text() throws(YAMLError) -> String {
        guard case .scalar(let text, _) = content else { throw error("expected a single value") }
        guard !text.isEmpty else { throw error("the value is empty") }
        return text
    }

    package func texts() throws(YAMLError) -> [String] {
        try items.map { item throws(YAMLError) in try item.text() }
    }

    package func entries() throws(YAMLError) -> [Entry] {
        guard case .mapping(let entries) = content else { throw error("expected \"name: value\" pairs") }
        return entries
    }

    /// A decimal or `0x` hexadecimal number. Nil for anything else.
    package var integerValue: Int64? {
        guard let text = plainText else { return nil }
        guard text.hasPrefix("0x") else { return Int64(text) }
        return UInt64(text.dropFirst("0x".count), radix: 16).map(Int64.init(bitPattern:))
    }

    package func integer() throws(YAMLError) -> Int64 {
        guard let integerValue else { throw error("expected a whole number") }
        return integerValue
    }

    package func integer(in range: ClosedRange<Int>) throws(YAMLError) -> Int {
        guard let number = Int(exactly: try integer()), range.contains(number) else {
            throw error("expected a number from \(range.lowerBound) to \(range.upperBound)")
        }
        return number
    }

    package func boolean() throws(YAMLError) -> Bool {
        try choice(among: ["true", "false"]) == "true"
    }

    package func choice(among choices: [String]) throws(YAMLError) -> String {
        let text = try text()
        guard choices.contains(text) else { throw unexpected(text, among: choices) }
        return text
    }

    package func choice<Choice: RawRepresentable<String> & CaseIterable>(of type: Choice.Type) throws(YAMLError)
        -> Choice
    {
        let text = try text()
        guard let choice = Choice(rawValue: text) else {
            throw unexpected(text, among: Choice.allCases.map(\.rawValue))
        }
        return choice
    }

    package func error(_ message: String) -> YAMLError { YAMLError(message, line: line) }

    private func unexpected(_ text: String, among choices: [String]) -> YAMLError {
        error("\"\(text)\" is not one of \(choices.joined(separator: ", "))")
    }
}

/// A syntax error in a YAML document, or a value that its reader does not accept.
package struct YAMLError: Error, Sendable {
    package let message: String
    package let line: Int

    package init(_ message: String, line: Int) {
        self.message = message
        self.line = line
    }
}

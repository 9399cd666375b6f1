struct Line {
    let number: Int
    let text: String

    static func all(in text: String) -> [Line] {
        text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).enumerated()
            .map { index, text in Line(number: index + 1, text: String(text)) }
    }
}

/// The fields of the front matter, or the sections of the body, from which the known ones are taken one by one.
struct NamedTexts {
    private struct Item {
        let name: String
        let line: Int
        var text = ""
    }

    /// The name of the text before the first heading.
    static let summary = "summary"

    /// A line that starts so goes on with the value before it.
    private static let continuation = "  "
    private static let nothing = "none"

    private let file: String
    private var items: [Item] = []

    init(frontMatter lines: ArraySlice<Line>, file: String) throws(ConfigIssue) {
        self.file = file
        for line in lines {
            if line.text.hasPrefix(Self.continuation), !items.isEmpty {
                items[items.count - 1].text += " " + line.text.drop(while: \.isWhitespace)
                continue
            }
            guard let colon = line.text.firstIndex(of: ":") else {
                throw ConfigIssue("a line of the front matter is \"name: value\"", file: file, line: line.number)
            }
            let value = line.text[colon...].dropFirst().drop(while: \.isWhitespace)
            items.append(Item(name: String(line.text[..<colon]), line: line.number, text: String(value)))
        }
    }

    /// Each section becomes one line of text.
    init(body lines: ArraySlice<Line>, file: String) throws(ConfigIssue) {
        self.file = file
        var section = Item(name: Self.summary, line: lines.first?.number ?? 1)
        for line in lines where !line.text.isEmpty {
            if line.text.hasPrefix("## ") {
                items.append(section)
                section = Item(name: String(line.text.dropFirst("## ".count)), line: line.number)
            } else {
                section.text += section.text.isEmpty ? line.text : " " + line.text
            }
        }
        items.append(section)
    }

    mutating func take(_ name: String, among choices: [String]? = nil) throws(ConfigIssue) -> String {
        guard let index = items.firstIndex(where: { item in item.name == name }) else {
            throw ConfigIssue("\"\(name)\" is missing", file: file)
        }
        let item = items.remove(at: index)
        guard !item.text.isEmpty else { throw ConfigIssue("\"\(name)\" is empty", file: file, line: item.line) }
        if let choices, !choices.contains(item.text) {
            let allowed = choices.joined(separator: ", ")
            throw ConfigIssue(
                "\"\(name)\" is \"\(item.text)\", but must be one of \(allowed)", file: file, line: item.line)
        }
        return item.text
    }

    /// Nil for `none`.
    mutating func takeOptional(_ name: String) throws(ConfigIssue) -> String? {
        let text = try take(name)
        return text == Self.nothing ? nil : text
    }

    /// Words with commas between them, or `none`.
    mutating func takeList(_ name: String) throws(ConfigIssue) -> [String] {
        try takeOptional(name)?.split { character in ", ".contains(character) }.map(String.init) ?? []
    }

    func rejectTheRest() throws(ConfigIssue) {
        guard let item = items.first else { return }
        throw ConfigIssue("\"\(item.name)\" is unknown, or appears twice", file: file, line: item.line)
    }
}

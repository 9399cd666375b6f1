import YAML

/// A rule.md: YAML front matter between two `---` lines, a summary, and three sections.
/// The build reads the built-in rules with it, and the program reads the user's.
package struct RulePage: Sendable {
    /// The keys that describe what a rule matches. The `Matching` module reads their values.
    package static let matchKeys = ["match", "message", "code", "scope"]
    /// The front matter starts after the opening `---`.
    package static let firstLineOfFrontMatter = 2
    package static let fileName = "rule.md"

    private static let keys =
        ["title", "severity", "family", "analysis", "needs", "standards", "review", "link"] + matchKeys
    private static let needs = ["plist", "code", "calls", "traffic", "firstPartyDomains", "requirePins", "servers"]
    private static let delimiter = "---"
    private static let codeFence = "```"
    private static let byteOrderMark: Unicode.Scalar = "\u{FEFF}"

    package let title: String
    package let severity: String
    package let family: String
    /// The module that holds the rule's Swift check. Nil for a rule that is only data.
    package let analysis: String?
    package let needs: String
    package let standards: [String]
    package let needsReview: Bool
    /// The text of the front matter, if it has a `match`.
    package let definition: String?
    package let summary: String
    package let why: String
    package let verify: String
    package let fix: String
    /// The code block of the section "Fix".
    package let example: String?
    /// The page of Apple's or OWASP's that says more.
    package let link: String?

    /// Only a built-in rule can have a check in Swift.
    package init(_ text: String, isBuiltIn: Bool = true) throws(YAMLError) {
        let lines = Line.all(
            in: text.unicodeScalars.first == Self.byteOrderMark ? String(text.unicodeScalars.dropFirst()) : text)
        guard lines.first?.text == Self.delimiter,
            let end = lines.dropFirst().firstIndex(where: { line in line.text == Self.delimiter })
        else { throw YAMLError("the page must start with front matter between two --- lines", line: 1) }

        let frontMatter = Line.joined(lines[1..<end])
        let root = try YAMLNode(parsing: frontMatter, firstLine: Self.firstLineOfFrontMatter)
        let fields = try YAMLFields(root, keys: Self.keys)
        title = try fields.required("title").text()
        severity = try fields.required("severity").choice(among: ["high", "medium", "low", "info"])
        family = try fields.required("family").text()
        analysis = try fields["analysis"]?.text()
        if let node = fields["analysis"], !isBuiltIn {
            throw node.error("\"analysis\" names Swift code, which only a built-in rule can have; delete the line")
        }
        needs =
            try fields["needs"]?.choice(among: analysis == nil ? ["plist", "code", "calls"] : Self.needs) ?? "calls"
        needsReview = try fields["review"]?.choice(among: ["required", "none"]) == "required"
        standards = try fields["standards"]?.words() ?? []
        if analysis == nil { _ = try fields.required("match") }
        definition = fields["match"] == nil ? nil : frontMatter

        link = try fields["link"]?.text()
        if let node = fields["link"], link?.hasPrefix("https://") != true || link?.allSatisfy(Self.isPartOfLink) != true
        {
            throw node.error("a link is an https:// URL of letters, digits and the characters /.-_#%")
        }

        var body = Array(lines[end...])
        example = try Self.removeCodeBlock(from: &body)
        let sections = try YAMLFields(
            Self.sections(in: body[...]), keys: ["summary", "Why it matters", "Verify next", "Fix"])
        summary = try sections.section("summary")
        why = try sections.section("Why it matters")
        verify = try sections.section("Verify next")
        fix = try sections.section("Fix")
    }

    /// Whether the name is lower-case words joined by hyphens.
    package static func isValidID(_ name: String) -> Bool {
        !name.isEmpty && name.allSatisfy("abcdefghijklmnopqrstuvwxyz0123456789-".contains)
    }

    private static func isPartOfLink(_ character: Character) -> Bool {
        character.isASCII && (character.isLetter || character.isNumber || ":/.-_#%".contains(character))
    }

    private static func removeCodeBlock(from lines: inout [Line]) throws(YAMLError) -> String? {
        let fences = lines.indices.filter { index in lines[index].text.hasPrefix(codeFence) }
        guard let opening = fences.first else { return nil }
        guard fences.count == 2, lines[..<opening].compactMap(\.heading).last == "Fix" else {
            throw YAMLError("a page can have one code block, under \"Fix\"", line: lines[opening].number)
        }
        defer { lines.removeSubrange(opening...fences[1]) }
        return Line.joined(lines[(opening + 1)..<fences[1]])
    }

    /// The body as a mapping from each heading to its text, on one line. `lines` start at the closing `---`.
    private static func sections(in lines: ArraySlice<Line>) throws(YAMLError) -> YAMLNode {
        let start = lines.first?.number ?? 1
        var sections = [(heading: "summary", line: start, text: "")]
        for line in lines.dropFirst() where !line.text.isEmpty {
            guard let heading = line.heading else {
                let last = sections.count - 1
                sections[last].text += sections[last].text.isEmpty ? line.text : " " + line.text
                continue
            }
            guard !sections.contains(where: { section in section.heading == heading }) else {
                throw YAMLError("the section \"\(heading)\" appears twice", line: line.number)
            }
            sections.append((heading, line.number, ""))
        }
        let entries = sections.map { heading, line, text in
            YAMLNode.Entry(key: heading, line: line, value: YAMLNode(.scalar(text, isQuoted: true), line: line))
        }
        return YAMLNode(.mapping(entries), line: start)
    }
}

extension YAMLFields {
    fileprivate func section(_ heading: String) throws(YAMLError) -> String {
        let node = try required(heading)
        guard let text = try? node.text() else { throw node.error("\"\(heading)\" is empty") }
        return text
    }
}

extension YAMLNode {
    /// A sequence, or words separated by commas. `none` is the empty list.
    package func words() throws(YAMLError) -> [String] {
        let words = try texts().flatMap { text in text.split { character in ", ".contains(character) } }
        return words == ["none"] ? [] : words.map(String.init)
    }
}

/// One test of Rules/checklist.md: a heading with its id, and a field on each line.
struct ChecklistEntry {
    /// `rule` for all of a rule's findings, or `rule/topic` for some.
    struct Selector {
        let rule: String
        let topic: String?

        init(_ text: String) {
            let parts = text.split(separator: "/", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
            rule = parts[0]
            topic = parts.dropFirst().first
        }
    }

    static let fileName = "checklist.md"
    private static let headingMark = "## "

    let id: String
    let title: String
    let family: String
    let reads: String
    let failing: [Selector]
    let leads: [Selector]
    let hints: [String]
    let fail: String?
    let review: String
    let pass: String?

    /// `families` gives the family of each rule, by its id.
    static func all(in text: String, file: String, families: [String: String]) throws(ConfigIssue) -> [ChecklistEntry] {
        let lines = Line.all(in: text).filter { line in !line.text.isEmpty }
        let starts = lines.indices.filter { index in lines[index].text.hasPrefix(headingMark) }
        return try zip(starts, starts.dropFirst() + [lines.count]).map { start, end throws(ConfigIssue) in
            try ChecklistEntry(heading: lines[start], fields: lines[(start + 1)..<end], file: file, families: families)
        }
    }

    private init(heading: Line, fields lines: ArraySlice<Line>, file: String, families: [String: String])
        throws(ConfigIssue)
    {
        var fields = try NamedTexts(frontMatter: lines, file: file)
        id = String(heading.text.dropFirst(Self.headingMark.count))
        title = try fields.take("title")
        family = try fields.take("family", among: Set(families.values).sorted())
        reads = try fields.take("reads", among: ["plist", "headers", "code", "files"])
        failing = try fields.takeList("failing").map(Selector.init)
        leads = try fields.takeList("leads").map(Selector.init)
        hints = try fields.takeList("hints")
        fail = try fields.takeOptional("fail")
        review = try fields.take("review")
        pass = try fields.takeOptional("pass")
        try fields.rejectTheRest()

        // A rule that never fires here would make the test pass.
        for selector in failing + leads where families[selector.rule] != family {
            throw ConfigIssue(
                "\"\(selector.rule)\" is no rule of the family \(family)", file: file, line: heading.number)
        }
        guard failing.isEmpty == (fail == nil) else {
            throw ConfigIssue("\"fail\" and \"failing\" are both none, or neither is", file: file, line: heading.number)
        }
    }
}

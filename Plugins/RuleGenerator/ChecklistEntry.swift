import RulePages
import YAML

/// One test of Rules/checklist.md: a heading with its id, followed by its fields in YAML.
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
    private static let keys =
        [
            "title", "family", "category", "profiles", "reads", "failing", "also", "leads", "hints", "means", "fail",
            "review", "pass",
        ] + RulePage.matchKeys

    let id: String
    let title: String
    let family: String
    let category: String
    let profiles: [String]
    let reads: String
    /// The entry's YAML, if it has a `match`.
    let definition: String?
    let matchMeans: String
    let failing: [Selector]
    let leads: [Selector]
    let hints: [String]
    let fail: String?
    let review: String
    let pass: String?

    /// `families` gives the family of each rule, by its id.
    static func all(in text: String, file: String, families: [String: String]) throws(BuildError) -> [ChecklistEntry] {
        let lines = Line.all(in: text)
        let starts = lines.indices.filter { index in lines[index].heading != nil }
        do {
            return try zip(starts, starts.dropFirst() + [lines.count]).map { start, end throws(YAMLError) in
                try ChecklistEntry(heading: lines[start], body: lines[(start + 1)..<end], families: families)
            }
        } catch {
            throw BuildError(error.message, file: file, line: error.line)
        }
    }

    private init(heading: Line, body: ArraySlice<Line>, families: [String: String]) throws(YAMLError) {
        let root = try YAMLNode(parsing: Line.joined(body), firstLine: heading.number + 1)
        let fields = try YAMLFields(root, keys: Self.keys)
        func selectors(_ key: String) throws(YAMLError) -> [Selector] {
            try fields[key]?.words().map(Selector.init) ?? []
        }

        id = heading.heading ?? ""
        title = try fields.required("title").text()
        family = try fields.required("family").choice(among: Set(families.values).sorted())
        category = try fields.required("category").text()
        profiles = try fields.required("profiles").words()
        reads = try fields.required("reads").choice(among: ["plist", "headers", "code", "files"])
        definition = fields["match"] == nil ? nil : Line.joined(body)
        matchMeans = try fields["means"]?.choice(among: ["fail", "review", "pass"]) ?? "review"
        failing = try selectors("failing") + selectors("also")
        leads = try selectors("leads")
        hints = try fields["hints"]?.words() ?? []
        fail = try fields["fail"]?.text()
        review = try fields.required("review").text()
        pass = try fields["pass"]?.text()

        // A rule that never runs with this test would make it pass.
        for selector in try selectors("failing") + leads where families[selector.rule] != family {
            throw YAMLError("\"\(selector.rule)\" is no rule of the family \(family)", line: heading.number)
        }
        for selector in failing where families[selector.rule] == nil {
            throw YAMLError("\"\(selector.rule)\" is no rule", line: heading.number)
        }
        guard (failing.isEmpty && matchMeans == "review") == (fail == nil) else {
            throw YAMLError("a test has a \"fail\" note if it can fail, and only then", line: heading.number)
        }
    }
}

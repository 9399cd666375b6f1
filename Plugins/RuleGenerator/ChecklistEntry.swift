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
    private static let keys = ["title", "family", "reads", "failing", "leads", "hints", "fail", "review", "pass"]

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
        func note(_ key: String) throws(YAMLError) -> String? {
            let text = try fields.required(key).text()
            return text == "none" ? nil : text
        }
        id = heading.heading ?? ""
        title = try fields.required("title").text()
        family = try fields.required("family").choice(among: Set(families.values).sorted())
        reads = try fields.required("reads").choice(among: ["plist", "headers", "code", "files"])
        failing = try fields.required("failing").words().map(Selector.init)
        leads = try fields.required("leads").words().map(Selector.init)
        hints = try fields.required("hints").words()
        fail = try note("fail")
        review = try fields.required("review").text()
        pass = try note("pass")

        // A rule that never runs with this test would make it pass.
        for selector in failing + leads where families[selector.rule] != family {
            throw YAMLError("\"\(selector.rule)\" is no rule of the family \(family)", line: heading.number)
        }
        guard failing.isEmpty == (fail == nil) else {
            throw YAMLError("\"fail\" and \"failing\" are both none, or neither is", line: heading.number)
        }
    }
}

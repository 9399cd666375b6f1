/// A rule.md: front matter between two `---` lines, a summary, and three sections.
struct RulePage {
    let title: String
    let severity: String
    let family: String
    /// The module that holds the rule's check.
    let analysis: String
    let needs: String
    let standards: [String]
    let needsReview: Bool
    let summary: String
    let why: String
    let verify: String
    let fix: String

    init(_ text: String, file: String) throws(ConfigIssue) {
        let lines = Line.all(in: text)
        guard lines.first?.text == "---", let end = lines.dropFirst().firstIndex(where: { line in line.text == "---" })
        else { throw ConfigIssue("the page must start with front matter between two --- lines", file: file) }

        var fields = try NamedTexts(frontMatter: lines[1..<end], file: file)
        title = try fields.take("title")
        severity = try fields.take("severity", among: ["high", "medium", "low", "info"])
        family = try fields.take("family")
        analysis = try fields.take("analysis")
        needs = try fields.take(
            "needs", among: ["plist", "code", "calls", "traffic", "firstPartyDomains", "requirePins", "servers"])
        needsReview = try fields.take("review", among: ["required", "none"]) == "required"
        standards = try fields.takeList("standards")
        try fields.rejectTheRest()

        var sections = try NamedTexts(body: lines[(end + 1)...], file: file)
        summary = try sections.take(NamedTexts.summary)
        why = try sections.take("Why it matters")
        verify = try sections.take("Verify next")
        fix = try sections.take("Fix")
        try sections.rejectTheRest()
    }
}

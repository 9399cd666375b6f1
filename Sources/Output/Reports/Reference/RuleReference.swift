import RuleEngine
import Support

/// The rules as `ipa-audit rules` and docs/rules.md show them.
package enum RuleReference {
    package static func list(_ rules: [Rule], style: TextStyle) -> String {
        var page = TextPage(style)
        for group in rules.grouped(by: heading) {
            page.heading(group.key)
            let table = Table(["Rule", "Severity", "Finds"], of: group.members) { rule in
                [Cell(rule.id), Cell(rule.severity.rawValue), Cell(rule.title)]
            }
            page.table(table)
        }
        return page.text
    }

    package static func text(_ rule: Rule, style: TextStyle) -> String {
        var page = TextPage(style)
        page.paragraph("\(rule.id): \(rule.title)", label: rule.severity.label, ink: .bold)
        page.paragraph(rule.guidance.summary.withoutCodeMarks)
        for advice in rule.advice {
            page.heading(advice.heading)
            page.paragraph(advice.text.withoutCodeMarks, indent: 2)
            if advice.text == rule.guidance.fix { page.code(rule.guidance.example, indent: 4) }
        }
        guard !rule.before.isEmpty else { return page.text }
        page.heading("Fires")
        page.listing(rule.before.shortLines)
        page.heading("Does not fire")
        page.listing(rule.after.shortLines)
        return page.text
    }

    package static func json(_ rules: [Rule]) -> JSON {
        let items = rules.map { rule in
            JSON([
                "id": rule.id,
                "severity": rule.severity.rawValue,
                "family": rule.family,
                "source": rule.source.rawValue,
                "title": rule.title,
                "summary": rule.guidance.summary,
                "why": rule.guidance.why,
                "verify": rule.guidance.verify,
                "fix": rule.guidance.fix,
                "example": rule.guidance.example,
                "link": rule.guidance.link,
                "appReview": rule.needsReview,
                "standards": rule.standards,
                "examples": JSON(["before": rule.before.wholeText, "after": rule.after.wholeText]),
            ])
        }
        return JSON(["schemaVersion": 1, "rules": items])
    }

    package static func markdown(_ rules: [Rule]) -> String {
        let introduction = """
            # Rules

            <!-- Generated from Rules/ by `make docs`. -->

            A rule has one severity, and gives one finding for each bundle and subject. \
            [Usage](usage.md#severity-and-confidence) explains severity and confidence.
            """
        let indexes = rules.grouped(by: heading).map(index)
        let pages = rules.map { rule in
            "## \(rule.id)\n\n**\(rule.title)** (\(rule.severity.rawValue)). \(rule.markdownBody)"
        }
        return ([introduction] + indexes + pages).joined(separator: "\n\n") + "\n"
    }

    private static func index(of group: Group<String, Rule>) -> String {
        var lines = ["| \(group.key) | Severity | Finds |", "|---|---|---|"]
        for rule in group.members {
            lines.append("| [`\(rule.id)`](#\(rule.id)) | \(rule.severity.rawValue) | \(rule.title) |")
        }
        return lines.joined(separator: "\n")
    }

    /// The rule's family. For the default family, the heading also says where the evidence comes from.
    private static func heading(of rule: Rule) -> String {
        guard rule.family == AuditSettings.defaultFamily else { return rule.family }
        let source =
            switch rule.source {
            case .configuration: "the configuration"
            case .code: "the app's code and resources"
            case .team: "the team's config"
            case .probe: "probing servers"
            }
        return "\(rule.family), from \(source)"
    }
}

import Gate
import Redaction
import RuleEngine
import Support

/// A row for each rule that has findings, with a link to its card. A retest also lists what is fixed or not retested.
struct FindingIndex {
    private static let maxSubjects = 2
    private static let maxSubjectLength = 100

    let result: AuditResult
    let groups: [FindingGroup]
    let anchor: Anchor

    var html: [HTML] {
        let rows =
            groups.map(row) + rows(of: result.notRetested, status: "not retested")
            + rows(of: result.fixed, status: "fixed")
        guard !rows.isEmpty else { return [] }
        let headings = ["Severity", "Finding", result.retest == nil ? "Count" : "Status", "About"]
        var parts = [HTML.table(headings, rows: rows, class: "index")]
        let subsumed = result.findings.count - groups.reduce(0) { count, group in count + group.findings.count }
        if subsumed > 0 {
            let note = "The summary also counts \(subsumed.counting("finding")) that a more severe one here includes."
            parts.append(.text("p", note, class: "muted"))
        }
        if result.findings.contains(where: \.isUnsure) { parts.append(.text("p", Glossary.confidence, class: "muted")) }
        return parts
    }

    private func row(for group: FindingGroup) -> [HTML] {
        let unsure = group.findings.count(where: \.isUnsure)
        let remark = unsure > 0 && !group.isUnsure ? " (\(unsure) of low confidence)" : ""
        let byStatus = group.findings.compactMap(\.status).grouped(by: \.self).map { alike in
            "\(alike.members.count) \(alike.key.phrase)"
        }
        let count = byStatus.isEmpty ? "\(group.findings.count)" : byStatus.joined(separator: ", ")
        let bundles = group.findings.uniqued(by: \.finding.bundlePath).map(\.bundle)
        return [
            .element("td", [group.badge]),
            .element("td", [group.link(from: anchor)]),
            .text("td", count + remark),
            about(group.statements.compactMap(\.first.subject), in: bundles),
        ]
    }

    private func rows(of earlier: [StoredFinding], status: String) -> [[HTML]] {
        earlier.grouped(by: result.title).map { alike in
            [
                .element("td", [.text("span", alike.first.severity, class: "badge unsure")]),
                .usersText("td", alike.key),
                .text("td", "\(alike.members.count) \(status)"),
                about(alike.members.compactMap(\.key.subject), in: alike.members.map(\.bundle).uniqued()),
            ]
        }
    }

    private func about(_ subjects: [String], in bundles: [String]) -> HTML {
        let names = subjects.uniqued().lazy.map { subject in subject.truncated(to: Self.maxSubjectLength) }
        let place = bundles.count == 1 ? bundles[0] : bundles.count.counting("bundle")
        return .text("td", names.isEmpty ? place : names.listed(limit: Self.maxSubjects))
    }
}

import Gate
import Redaction
import RuleEngine
import Support

/// A row for each rule that fired, with a link to its card.
struct FindingIndex {
    private static let maxSubjects = 2
    private static let maxSubjectLength = 60

    let groups: [FindingGroup]
    /// The number of findings, including those that a more severe finding subsumes and that are therefore in no group.
    let total: Int
    let anchor: Anchor

    var html: [HTML] {
        guard !groups.isEmpty else { return [] }
        var parts = [HTML.table(["Severity", "Finding", "Count", "About"], rows: groups.map(row), class: "index")]
        let listed = groups.reduce(0) { count, group in count + group.findings.count }
        let subsumed = total - listed
        if subsumed > 0 {
            let note = "The summary also counts \(subsumed.counting("finding")) that a graver one stands for."
            parts.append(.text("p", note, class: "muted"))
        }
        return parts
    }

    private func row(for group: FindingGroup) -> [HTML] {
        let unsure = group.findings.count(where: \.isUnsure)
        let remark = unsure > 0 && !group.isUnsure ? " (\(unsure) of low confidence)" : ""
        let subjects = group.statements.compactMap(\.first.subject).uniqued()
        let names = subjects.map { subject in subject.truncated(to: Self.maxSubjectLength) }
        let bundles = group.findings.uniqued(by: \.finding.bundlePath)
        let place = bundles.count == 1 ? bundles[0].bundle : bundles.count.counting("bundle")
        let about = names.isEmpty ? place : names.listed(limit: Self.maxSubjects)
        return [
            .element("td", [group.badge]),
            .element("td", [.link(group.title, to: anchor.child(group))]),
            .text("td", "\(group.findings.count)\(remark)"),
            .text("td", about),
        ]
    }
}

import Bundles
import Gate
import Redaction
import RuleEngine
import Support

/// The counts by severity, and the first things to fix.
struct PageSummary {
    private static let maxThingsToFix = 5
    private static let maxSubjects = 3
    private static let maxSubjectLength = 60

    let result: AuditResult
    let groups: [FindingGroup]
    let checklist: [ChecklistRow]
    let anchor: Anchor

    var html: [HTML] {
        // Where nothing could be audited, a row of zeros would read as clean.
        guard !result.inspection.bundles.isEmpty else { return [] }
        var parts = [HTML.element("div", Severity.allCases.map(count), class: "counts")]
        if !checklist.isEmpty {
            let link = HTML.link("OWASP MASTG tests:", to: anchor.child(ChecklistWording.title))
            parts.append(.element("p", [link, .words(ChecklistWording.tally(of: checklist) + ".")]))
            parts.append(ChecklistTable(checklist, of: groups, anchor: anchor).chart)
        }
        if result.hasHiddenCode {
            parts.append(
                .text("p", "Some code could not be read, so problems in it are not counted. See Scope for the files."))
        }
        return parts + thingsToFix
    }

    private func count(of severity: Severity) -> HTML {
        let all = result.findings.filter { finding in finding.severity == severity }
        let unsure = all.count(where: \.isUnsure)
        var parts: [HTML] = [.text("b", "\(all.count)"), .words(severity.rawValue)]
        if unsure > 0 { parts.append(.text("small", "\(unsure) of low confidence")) }
        return .element("div", parts, class: all.count > unsure ? severity.rawValue : nil)
    }

    private var thingsToFix: [HTML] {
        let sure = groups.filter { group in !group.isUnsure && group.severity > .info }
        guard !sure.isEmpty else { return [] }
        return [.text("h3", "Fix first"), .element("ol", sure.prefix(Self.maxThingsToFix).map(item), class: "first")]
    }

    private func item(for group: FindingGroup) -> HTML {
        let sure = group.findings.filter { finding in !finding.isUnsure }
        let subjects = sure.compactMap(\.subject).uniqued().map { subject in
            subject.truncated(to: Self.maxSubjectLength)
        }
        let fixes = Set(sure.map(\.fix))
        var parts = [group.badge, group.link(from: anchor)]
        if !subjects.isEmpty { parts.append(.words("(\(subjects.listed(limit: Self.maxSubjects)))")) }
        let fix = fixes.count == 1 ? sure[0].fix : group.rule.guidance.fix
        parts.append(group.manualID == nil ? .guidance("p", fix) : .usersText("p", fix.paragraphs.first ?? ""))
        return .element("li", parts)
    }
}

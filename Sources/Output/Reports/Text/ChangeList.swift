import Bundles
import Gate
import RuleEngine
import Support

/// The part of the text report that lists the changes since the baseline, with one line for each finding.
struct ChangeList {
    private static let markWidth = 16
    private static let maxNames = 6
    private static let maxChangesOfKind = 12

    let result: AuditResult
    let reportDetail: ReportDetail

    func write(to page: inout TextPage) {
        guard let baseline = result.comparedWith, !result.inspection.bundles.isEmpty else { return }
        page.heading("Changes since \(baseline)")
        let findings = result.findings
        write(findings.filter { finding in finding.status == .new }, mark("+ new", .red), to: &page)
        write(findings.filter { finding in finding.status == .wider }, mark("~ wider", .yellow), to: &page)
        write(findings.filter(\.isNarrowing), mark("= no wider", .green), to: &page)
        for finding in result.fixed {
            let text = describe(finding.key, severity: finding.severity, bundle: finding.bundle)
            page.paragraph(text, indent: 2, label: mark("- fixed", .green))
        }
        if !result.notRetested.isEmpty {
            let names = result.notRetested.map(\.key.name).uniqued().listed(limit: reportDetail.limit(Self.maxNames))
            page.paragraph(names, indent: 2, label: mark("? not retested", .yellow))
        }
        write(result.changes, to: &page)

        let unchanged = findings.filter { finding in finding.status == .unchanged && !finding.isNarrowing }
        if !unchanged.isEmpty {
            let names = unchanged.map(\.name).uniqued().listed(limit: reportDetail.limit(Self.maxNames))
            page.paragraph(names, indent: 2, label: mark("= still open", .dim), ink: .dim)
        }
        if findings.isEmpty, result.fixed.isEmpty, result.notRetested.isEmpty, result.changes.isEmpty {
            page.line("  none")
        }
    }

    private func write(_ findings: [JudgedFinding], _ mark: Stroke, to page: inout TextPage) {
        for judged in findings {
            let text = describe(judged.finding.key, severity: judged.severity.rawValue, bundle: judged.bundle)
            page.paragraph(text, indent: 2, label: mark)
        }
    }

    private func write(_ changes: [Change], to page: inout TextPage) {
        for kind in changes.grouped(by: \.kind) {
            let shown = kind.members.prefix(reportDetail.limit(Self.maxChangesOfKind))
            for change in shown {
                let sign = change.direction == .added ? "+" : change.direction == .removed ? "-" : "~"
                page.paragraph(change.summary, indent: 2, label: mark("\(sign) \(change.direction.rawValue)", .yellow))
            }
            let omitted = kind.members.count - shown.count
            guard omitted > 0 else { continue }
            page.paragraph("and \(omitted) more; --verbose lists all", indent: 2, label: mark("", .dim), ink: .dim)
        }
    }

    private func describe(_ key: FindingKey, severity: String, bundle: String) -> String {
        "\(key.name) (\(severity))" + place(bundle)
    }

    private func place(_ bundle: String) -> String {
        let isOnlyBundle = result.inspection.bundles.count == 1 && bundle == result.inspection.main?.label
        return isOnlyBundle ? "" : " in \(bundle)"
    }

    private func mark(_ text: String, _ ink: Ink) -> Stroke { Stroke(text.padded(to: Self.markWidth), ink) }
}

import Bundles
import Gate
import Plist
import Redaction
import RuleEngine
import Support

/// The findings of one rule, as text. Among findings that differ only in their subject, the first few are shown in full
/// and the rest are listed by subject. The guidance is given once.
struct FindingText {
    /// The maximum amounts that are shown without `--verbose`.
    private static let maxWordings = 12
    /// Each finding with evidence, such as a URL, needs its own follow-up, so more of those are shown in full.
    private static let maxWholeWithEvidence = 12
    private static let maxWholeOfFew = 4
    private static let maxWholeOfMany = 2
    private static let maxSubjects = 60
    private static let maxEvidenceItems = 3
    private static let maxFurtherFiles = 8
    private static let maxRelatedPlaces = 5

    /// These also hold with `--verbose`.
    private static let maxMessageLength = 2000
    private static let maxSubjectLength = 120
    private static let labelWidth = 9

    private let group: FindingGroup
    private let reportDetail: ReportDetail
    /// For the heading, where the app has several bundles and all the statements are about the same ones.
    private let commonBundles: String?
    private let statementsNameBundles: Bool

    init(_ group: FindingGroup, reportDetail: ReportDetail, namesBundles: Bool) {
        self.group = group
        self.reportDetail = reportDetail
        commonBundles = namesBundles ? group.commonBundles.map(reportDetail.names) : nil
        statementsNameBundles = namesBundles && commonBundles == nil
    }

    /// The heading and the subjects, for a run with many apps.
    func writeBriefly(to page: inout TextPage) {
        let subjects = group.statements.compactMap(\.first.subject).uniqued().lazy.map { subject in
            subject.truncated(to: Self.maxSubjectLength)
        }
        let about = subjects.isEmpty ? "" : " (\(subjects.listed(limit: Self.maxEvidenceItems)))"
        let label = group.isUnsure ? group.severity.unsureLabel : group.severity.label
        let padded = Stroke(label.text.padded(to: Self.labelWidth), label.ink)
        page.paragraph("\(group.rule.id): \(group.title)\(about)", indent: 2, label: padded)
    }

    func write(to page: inout TextPage) {
        if let id = group.manualID { return writeManualFinding(id: id, to: &page) }
        writeHeading(to: &page)

        let wordings = group.statements.grouped { statement in
            [statement.first.finding.message.template(about: statement.first.subject), statement.first.qualifiers]
        }
        let wordingCount = reportDetail.limit(Self.maxWordings)
        let wholeCount = reportDetail.limit(usualWholeCount)
        for alike in wordings.prefix(wordingCount) {
            for statement in alike.members.prefix(wholeCount) { write(statement, to: &page) }
            writeSubjects(of: alike.members.dropFirst(wholeCount), after: "The same applies to", to: &page)
        }
        let others = wordings.dropFirst(wordingCount).flatMap(\.members)
        writeSubjects(of: others, after: "Also found (--verbose shows the details)", to: &page)

        writeGuidance("Why", group.rule.guidance.why, to: &page)
        writeGuidance("Confirm", group.rule.guidance.verify, to: &page)
        if let fix = group.sharedFix { writeGuidance("Fix", fix, to: &page) }
        if group.component == nil { page.code(group.rule.guidance.example, indent: 2 + Self.labelWidth) }
        if let link = group.rule.guidance.link { writeGuidance("More", link, to: &page) }
        if group.needsReview { writeGuidance("Review", Glossary.appReview, to: &page) }
    }

    private func writeManualFinding(id: String, to page: inout TextPage) {
        let heading = "\(group.rule.id) \(id): \(group.title)\(group.findings[0].bracketedQualifiers)"
        page.blank()
        page.paragraph(heading, label: group.severity.label, ink: .bold, isUsersText: true)
        for text in group.rule.guidance.summary.paragraphs { page.paragraph(text, indent: 2, isUsersText: true) }
        for (index, text) in group.rule.guidance.fix.paragraphs.enumerated() {
            let label = Stroke((index == 0 ? "Fix" : "").padded(to: Self.labelWidth), .dim)
            page.paragraph(text, indent: 2, label: label, isUsersText: true)
        }
    }

    private var usualWholeCount: Int {
        guard group.findings[0].evidence.isEmpty else { return Self.maxWholeWithEvidence }
        return group.statements.count > Self.maxWholeOfFew ? Self.maxWholeOfMany : Self.maxWholeOfFew
    }

    private func writeHeading(to page: inout TextPage) {
        let count = group.findings.count > 1 ? " (\(group.findings.count))" : ""
        let label = group.isUnsure ? group.severity.unsureLabel : group.severity.label
        page.blank()
        page.paragraph(
            "\(group.rule.id)\(count): \(group.title)", label: label, ink: group.isUnsure ? .plain : .bold)
        if let commonBundles { page.paragraph("In \(commonBundles)", indent: 2, ink: .dim) }
    }

    private func write(_ statement: Statement, to page: inout TextPage) {
        let finding = statement.first
        let message = statement.text.truncated(to: Self.maxMessageLength) + finding.bracketedQualifiers
        if finding.isUnsure {
            page.paragraph(message, indent: 2, label: Stroke("? ", .dim), ink: .dim)
        } else {
            page.paragraph(message, indent: 2)
        }
        if statementsNameBundles {
            page.paragraph("in \(reportDetail.names(of: statement.bundles))", indent: 4, ink: .dim)
        }
        writeEvidence(of: statement, to: &page)

        if let note = finding.noteOnSubsumed { page.line("    \(note)", .dim) }
        writePlaces(of: statement, to: &page)
        if let fix = group.ownFix(of: statement) {
            page.paragraph(fix.withoutCodeMarks, indent: 4, label: Stroke("Fix: ", .dim))
        }
    }

    private func writeEvidence(of statement: Statement, to page: inout TextPage) {
        let evidence = statement.evidence
        let shown = evidence.prefix(reportDetail.limit(Self.maxEvidenceItems))
        for evidenceItem in shown {
            page.evidenceItem(evidenceItem.text, at: statement.first.reference(to: evidenceItem))
        }
        let omitted = evidence.dropFirst(shown.count)
        guard !omitted.isEmpty else { return }

        let shownFiles = Set(shown.map(\.origin))
        let files = omitted.map(\.origin).filter { file in !shownFiles.contains(file) }.map(\.lastPathComponent)
        let places = files.isEmpty ? "" : ", in \(files.uniqued().listed(limit: Self.maxFurtherFiles))"
        page.paragraph("and \(omitted.count) more\(places)", indent: 4, ink: .dim)
    }

    private func writePlaces(of statement: Statement, to page: inout TextPage) {
        let finding = statement.first
        // Show the source plist's lines if it has the key, since those are the lines to edit.
        let isInSource = finding.source?.keyPath == finding.location.keyPath
        let shown = isInSource ? finding.place : finding.location
        if finding.evidence.isEmpty { page.excerpt(of: shown) }
        if finding.place.file != shown.file {
            page.line(
                "    the build added this key; the nearest key in the source is at \(finding.place.reference)", .dim)
        }
        let others = statement.otherPlaces
        let listed = others.prefix(reportDetail.limit(Self.maxRelatedPlaces))
        for other in listed { page.line("    also at \(statement.reference(to: other))", .dim) }
        if others.count > listed.count { page.line("    and \(others.count - listed.count) more", .dim) }
    }

    private func writeSubjects(of statements: some Collection<Statement>, after lead: String, to page: inout TextPage) {
        guard !statements.isEmpty else { return }
        let subjects = statements.map(shortName).listed(limit: Self.maxSubjects)
        if statements.allSatisfy(\.first.isUnsure) {
            page.paragraph("\(lead): \(subjects).", indent: 2, label: Stroke("? ", .dim), ink: .dim)
        } else {
            page.paragraph("\(lead): \(subjects).", indent: 2)
        }
    }

    /// "a.com (line 14) in com.example.share".
    private func shortName(of statement: Statement) -> String {
        var parts: [String] = []
        if let subject = statement.first.subject { parts.append(subject.truncated(to: Self.maxSubjectLength)) }
        if let position = statement.first.place.position { parts.append("(line \(position.line))") }
        if statementsNameBundles { parts.append("in \(statement.bundles.listed(limit: 2))") }
        return parts.joined(separator: " ")
    }

    private func writeGuidance(_ label: String, _ text: String, to page: inout TextPage) {
        page.paragraph(text.withoutCodeMarks, indent: 2, label: Stroke(label.padded(to: Self.labelWidth), .dim))
    }
}

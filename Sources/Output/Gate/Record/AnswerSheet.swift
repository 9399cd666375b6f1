import Bundles
import RuleEngine
import Support

/// Applies the tester's answers to the checklist of one input.
struct AnswerSheet: Sendable {
    private let answers: [TestAnswer]
    /// The baseline's rows, by test. Nil without a baseline.
    private let earlierRows: [String: StoredRow]?
    /// The paths of the embedded bundles, such as extensions, by the names that answers give them.
    private let embeddedPaths: [String: String]

    init(_ record: TesterRecord, for inspection: Inspection, earlierRows: [String: StoredRow]?) {
        self.earlierRows = earlierRows
        var (answers, embeddedPaths) = ([TestAnswer](), [String: String]())
        for answer in record.answers where inspection.purpose == .scan {
            guard let main = inspection.main else { break }
            if let name = answer.bundle, !main.isNamed(name) {
                guard let embedded = inspection.bundles.first(where: { bundle in bundle.isNamed(name) }) else {
                    continue
                }
                embeddedPaths[name] = embedded.path
            }
            answers.append(answer)
        }
        // A failure counts first, and then an answer about this app rather than about every app.
        self.answers = answers.sorted(by: { answer in answer.status == .fail ? 0 : answer.bundle == nil ? 2 : 1 })
        self.embeddedPaths = embeddedPaths
    }

    var isEmpty: Bool { answers.isEmpty }

    func applied(to rows: [ChecklistRow]) -> [ChecklistRow] {
        guard !isEmpty else { return rows }
        let answersByTest = Dictionary(grouping: answers, by: \.test.id)
        let added = answers.filter(\.addsRow).uniqued(by: \.test.id).map { answer in
            ChecklistRow(test: answer.test, status: answer.status, advice: "", answer: answer)
        }
        return rows.map { row in applying(answersByTest[row.test.id, default: []], to: row) } + added
    }

    private func applying(_ answers: [TestAnswer], to scanned: ChecklistRow) -> ChecklistRow {
        guard let first = answers.first, scanned.status != .notRun else { return scanned }
        let aboutWholeApp = answers.first { answer in embeddedPath(of: answer) == nil }
        let answer = first.status == .fail ? first : aboutWholeApp ?? first
        var row = scanned
        if answer.status != .fail, let reason = objection(to: answer, among: answers, for: scanned) {
            row.refusal = ChecklistRow.Refusal(answer: answer, reason: reason)
        } else {
            row.status = answer.status
            row.answer = answer
        }
        return row
    }

    private func objection(to answer: TestAnswer, among all: [TestAnswer], for row: ChecklistRow)
        -> ChecklistRow.Refusal.Reason?
    {
        if row.status == .pass { return nil }
        if row.isFailedByFinding { return .failedByFinding }
        if embeddedPath(of: answer) != nil {
            let answered = Set(all.compactMap(embeddedPath))
            let places = row.findings.map(\.finding.bundlePath) + row.hints.map(\.bundlePath)
            let isCovered = !places.isEmpty && row.coverageGaps.isEmpty && answered.isSuperset(of: places)
            if !isCovered { return .leadsElsewhere }
        }
        return hasNewLeads(row, since: answer) ? .newLeads : nil
    }

    /// Nil for an answer about the whole app.
    private func embeddedPath(of answer: TestAnswer) -> String? {
        answer.bundle.flatMap { name in embeddedPaths[name] }
    }

    private func hasNewLeads(_ row: ChecklistRow, since answer: TestAnswer) -> Bool {
        if answer.seen == row.digestOfLeads { return false }
        guard let earlierRows else { return answer.seen != nil }
        let earlier = earlierRows[row.test.id]
        // A row that was left open stays open, or the next retest would accept leads that nobody has looked at.
        return earlier?.wasReopened == true || !Set(row.leadIDs).isSubset(of: earlier?.leadIDs ?? [])
    }
}

/// A checklist row of a baseline.
struct StoredRow: Sendable {
    let leadIDs: Set<String>
    let wasReopened: Bool

    init(_ json: JSON) {
        leadIDs = Set((json["leadIds"]?.elements ?? []).compactMap(\.string))
        wasReopened = json["reopened"]?.boolean == true
    }
}

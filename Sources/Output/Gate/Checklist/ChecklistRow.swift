import Bundles
import RuleEngine
import Support

/// The answer to one test of the checklist.
package struct ChecklistRow: Sendable {
    /// The worst comes first.
    package enum Status: String, CaseIterable, Sendable {
        case fail, review, pass
        case notApplicable = "not-applicable"
        case notRun = "not-run"
    }

    /// A tester's answer that does not settle its row.
    package struct Refusal: Sendable {
        package enum Reason: Sendable {
            case failedByFinding, leadsElsewhere, newLeads
        }

        package let answer: TestAnswer
        package let reason: Reason
    }

    package let test: StandardTest
    package internal(set) var status: Status
    /// Those that fail it, or else the leads.
    package var findings: [JudgedFinding] = []
    /// What else was seen that the status rests on.
    package var hints: [Hint] = []
    /// Why it has that status, or where to look next.
    package let advice: String
    /// Sentences on what the test asks about and was not read. Many rows have the same.
    package var coverageGaps: [String] = []
    /// The tester's answer, if that decided the status.
    package var answer: TestAnswer?
    package var refusal: Refusal?
    /// Whether a finding meets the test's own failure condition. No answer can clear such a row.
    package var isFailedByFinding = false

    package var rules: [String] { findings.map(\.rule.id).uniqued() }

    /// Whether the tester answered it, but for other leads than it has now.
    package var isReopened: Bool { refusal?.reason == .newLeads }
}

extension AuditResult {
    /// An accepted risk and a baseline decide what fails a build, and not what a test finds, so they excuse nothing here.
    package var checklist: [ChecklistRow] { answers.applied(to: scannedRows) }

    private var scannedRows: [ChecklistRow] {
        let tests = assessment.tests
        guard !tests.isEmpty else { return [] }
        let findingsByRule = Dictionary(grouping: findings + acceptedRisks, by: \.rule.id)
        let hints = assessment.hints
        let coverageGaps = CoverageGaps(in: inspection)
        return tests.map { test in
            ChecklistRow(
                test, findings: test.rules.flatMap { rule in findingsByRule[rule, default: []] },
                hints: hints.filter(test.asks),
                coverageGaps: coverageGaps)
        }
    }
}

extension ChecklistRow {
    fileprivate init(_ test: StandardTest, findings all: [JudgedFinding], hints: [Hint], coverageGaps: CoverageGaps) {
        let failing = all.filter(matching: test.failing).filter { finding in finding.confidence >= .medium }
        let deciding = hints.filter(test.isDecided)
        if let note = test.notes.fail, !failing.isEmpty {
            let waiver = failing.allSatisfy { finding in finding.waiver != nil } ? " This risk has been accepted." : ""
            self.init(test: test, status: .fail, findings: failing, advice: note + waiver, isFailedByFinding: true)
            return
        }
        if let note = test.matchMeans == .fail ? test.notes.fail : test.notes.pass, !deciding.isEmpty {
            self.init(test: test, status: test.matchMeans == .fail ? .fail : .pass, hints: deciding, advice: note)
            return
        }
        if let reason = coverageGaps.reasonToSkip(test.reads) {
            self.init(test: test, status: .notRun, advice: reason)
            return
        }

        let leads = all.filter(matching: test.selectors)
        let gaps = coverageGaps.sentences(about: test)
        // Analytics and crash reporters make such checks for their own statistics, and defend nothing.
        let isUndefended = test.matchMeans == .pass && hints.allSatisfy { hint in hint.component != nil }
        if let note = test.notes.fail, isUndefended, gaps.isEmpty {
            self.init(test: test, status: .fail, hints: hints, advice: note)
        } else if let note = test.notes.pass, leads.isEmpty, hints.isEmpty, gaps.isEmpty {
            self.init(test: test, status: .pass, advice: note)
        } else {
            self.init(
                test: test, status: .review, findings: leads, hints: hints, advice: test.notes.review,
                coverageGaps: gaps)
        }
    }
}

extension StandardTest {
    /// A defence in a framework that is not known may be an SDK's own, and so passes nothing.
    fileprivate func isDecided(by hint: Hint) -> Bool {
        guard hint.isSure, hint.rule == id, matchMeans != .review else { return false }
        return matchMeans == .fail || hint.location?.file.contains(".framework/") != true
    }
}

extension [JudgedFinding] {
    fileprivate func filter(matching selectors: [StandardTest.Selector]) -> [JudgedFinding] {
        filter { judged in selectors.contains { selector in selector.matches(judged.finding) } }
    }
}

import Bundles
import Redaction
import RuleEngine
import Support

/// The answer to one test of the checklist.
package struct ChecklistRow: Sendable {
    /// The worst comes first.
    package enum Status: String, CaseIterable, Sendable {
        case fail, review, pass
        case notRun = "not-run"
    }

    private static let maxNames = 4
    private static let maxNameLength = 100

    package let test: StandardTest
    package let status: Status
    /// Those that fail it, or else the leads.
    package let findings: [JudgedFinding]
    /// Why it has that status, or where to look next.
    package let advice: String
    /// Sentences on what the test asks about and was not read. Many rows have the same.
    package var coverageGaps: [String] = []

    package var note: String { (coverageGaps + [advice]).joined(separator: " ") }
    package var rules: [String] { findings.map(\.rule.id).uniqued() }
}

extension AuditResult {
    /// Waivers and baselines decide what fails a build, and not what a test finds, so they excuse nothing here.
    package var checklist: [ChecklistRow] {
        let tests = assessment.tests
        guard !tests.isEmpty else { return [] }
        let all = waived.isEmpty ? findings : findings + waived
        let hints = assessment.hints
        let coverageGaps = CoverageGaps(in: inspection)
        let firedRules = Set(all.map(\.rule.id))
        return tests.map { test in
            // An app can have a great many findings, and most tests ask about none of them.
            let asksAboutAny = (test.failing + test.leads).contains { selector in firedRules.contains(selector.rule) }
            return ChecklistRow(test, findings: asksAboutAny ? all : [], hints: hints, coverageGaps: coverageGaps)
        }
    }
}

extension ChecklistRow {
    fileprivate init(
        _ test: StandardTest, findings all: [JudgedFinding], hints allHints: [Hint], coverageGaps: CoverageGaps
    ) {
        let failing = all.filter(matching: test.failing).filter { finding in finding.confidence >= .medium }
        if let note = test.notes.fail, !failing.isEmpty {
            let waiver = failing.allSatisfy { finding in finding.waiver != nil } ? " The config waives this." : ""
            self.init(test: test, status: .fail, findings: failing, advice: note + waiver)
            return
        }
        if let reason = coverageGaps.reasonToSkip(test.reads) {
            self.init(test: test, status: .notRun, findings: [], advice: reason)
            return
        }

        let leads = all.filter(matching: test.failing + test.leads)
        let hints = allHints.filter(test.asks)
        let gaps = coverageGaps.sentences(about: test)
        if let note = test.notes.pass, leads.isEmpty, hints.isEmpty, gaps.isEmpty {
            self.init(test: test, status: .pass, findings: [], advice: note)
            return
        }
        let advice = (Self.sentences(of: hints) + [test.notes.review]).joined(separator: " ")
        self.init(test: test, status: .review, findings: leads, advice: advice, coverageGaps: gaps)
    }

    private static func sentences(of hints: [Hint]) -> [String] {
        hints.grouped(by: \.lead).map { alike in
            // An SDK's name says more than those of its functions.
            let own = alike.members.filter { hint in hint.component == nil }.compactMap(\.name).uniqued()
            let sdks = alike.members.compactMap(\.component).uniqued()
            let lists = [
                own.map { name in name.truncated(to: maxNameLength) }.listed(limit: maxNames),
                sdks.isEmpty ? "" : "in the \(sdks.count == 1 ? "SDK" : "SDKs") \(sdks.listed(limit: maxNames))",
            ].filter { list in !list.isEmpty }
            return lists.isEmpty ? "\(alike.key)." : "\(alike.key): \(lists.joined(separator: "; "))."
        }
    }
}

extension [JudgedFinding] {
    fileprivate func filter(matching selectors: [StandardTest.Selector]) -> [JudgedFinding] {
        filter { judged in selectors.contains { selector in selector.matches(judged.finding) } }
    }
}

import Bundles
import Gate
import Redaction
import RuleEngine
import Support

/// The draft of a config file, with an empty answer for each checklist row that is still open.
struct AnswersReporter: Reporter {
    private static let commentWidth = 110
    private static let maxNames = 12

    var header: String {
        """
        {
          "version": 1,
          "report": {"client": null, "tester": null, "date": null},
          // Set each status to "pass", "fail" or "not-applicable", and give your reason in the note.
          // A status of null leaves the test open. "seen" identifies the leads above it; leave it as it is.
          "answers": [
        """
    }

    func items(for result: AuditResult) -> [String] {
        let errors = result.inspection.errors.map { error in
            "\n    // Not audited: " + error.describe(in: result.inspection.path).sanitized
        }
        guard let main = result.inspection.main else { return errors }
        return errors
            + result.checklist.filter { row in row.status == .review }.map { row in
                let comments = [row.heading, row.shortNote(naming: Self.maxNames)]
                    .flatMap { text in text.sanitized.wrapped(to: Self.commentWidth) }
                let bundle = JSON.verbatim(main.label).compactText
                return """


                    \(comments.map { line in "    // " + line }.joined(separator: "\n"))
                        {"test": "\(row.test.id)", "status": null, "note": "",
                         "bundle": \(bundle), "seen": "\(row.digestOfLeads)"},
                    """
            }
    }

    func footer(_ summary: RunSummary) -> String { "\n  ]\n}\n" }
}

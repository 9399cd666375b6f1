import Bundles
import RuleEngine
import Support

/// A tester's own work, from the config file: who tested for whom, answers to tests, and findings made by hand.
package struct TesterRecord: Sendable {
    /// The config's `report`.
    package struct Engagement: Sendable {
        package private(set) var client: String?
        package private(set) var tester: String?
        package private(set) var date: Day?

        package init() {}

        init(_ field: ConfigField) throws(InputError) {
            let fields = try field.givenFields(among: ["client", "tester", "date"])
            client = try fields["client"]?.text()
            tester = try fields["tester"]?.text()
            date = try fields["date"]?.day()
        }

        /// The labels and values of the fields that are given.
        package var facts: [(label: String, value: String)] {
            [("Client", client), ("Tester", tester), ("Date", date?.description)].compactMap { label, value in
                value.map { value in (label, value) }
            }
        }
    }

    package internal(set) var engagement = Engagement()
    private(set) var answers: [TestAnswer] = []
    package private(set) var findings: [ManualFinding] = []

    mutating func readAnswers(_ field: ConfigField, catalogue: Catalogue) throws(InputError) {
        var seen: Set<[String?]> = []
        for item in try field.items() {
            guard let answer = try TestAnswer(item, catalogue: catalogue) else { continue }
            guard seen.insert([answer.test.id, answer.bundle]).inserted else {
                throw item.issue("\(answer.test.id) is answered twice; keep one of the answers")
            }
            answers.append(answer)
        }
    }

    mutating func readFindings(_ field: ConfigField) throws(InputError) {
        var seen: Set<[String?]> = []
        for item in try field.items() {
            let finding = try ManualFinding(item)
            guard seen.insert([finding.id, finding.bundle]).inserted else {
                throw item.issue("two findings have the id \"\(finding.id)\"; give each its own")
            }
            findings.append(finding)
        }
    }

    /// The findings about one bundle. One that names no bundle is about the main app.
    func findings(in bundle: AppBundle, isMain: Bool) -> [ManualFinding] {
        let named = findings.filter { finding in finding.bundle.map(bundle.isNamed) == true }
        let general = isMain ? findings.filter { finding in finding.bundle == nil } : []
        return (named + general).uniqued(by: \.id)
    }

    /// The record as it stood for an earlier build, in which the findings that are now fixed were still open.
    var beforeFixes: TesterRecord {
        var record = self
        for index in findings.indices { record.findings[index].isFixed = false }
        return record
    }
}

extension AppBundle {
    /// Whether the config means this bundle by `name`, which is an identifier or a path.
    func isNamed(_ name: String) -> Bool { name == label || name == path }
}

import RuleEngine
import Support
import YAML

/// The tester's result for one test of the checklist, or for a test that no scan answers.
package struct TestAnswer: Sendable {
    private static let keys = ["test", "status", "note", "bundle", "title", "seen"]
    private static let statuses: [ChecklistRow.Status] = [.pass, .fail, .notApplicable]

    let test: StandardTest
    /// Whether the test is outside the scan's checklist, so that the answer adds a row.
    let addsRow: Bool
    package let status: ChecklistRow.Status
    package let note: String
    /// An identifier or a path. Nil covers every app.
    let bundle: String?
    /// The digest of the leads that the tester looked at, as `--format answers` prints it.
    let seen: String?
    /// Its line in the config.
    let line: Int?

    /// Nil for an entry of a draft whose status is still null.
    init?(_ item: ConfigField, catalogue: Catalogue) throws(InputError) {
        let fields = try item.givenFields(among: Self.keys)
        guard let testField = fields["test"] else { throw item.issue("an answer needs a test") }
        let id = try testField.text()
        let scanned = catalogue.tests.first { test in test.id == id }
        let title = try fields["title"]?.text()
        guard
            let test = scanned ?? StandardTest.others[id] ?? title.map({ title in StandardTest(id: id, title: title) })
        else {
            let nearest = id.suggestion(among: catalogue.tests.map(\.id) + StandardTest.others.keys.sorted())
            throw testField.issue("unknown test \"\(id)\".\(nearest) For a test of your own, add a \"title\".")
        }
        note = try fields["note"]?.text() ?? ""
        guard let statusField = fields["status"] else {
            if note.isEmpty, item.value["status"] == .null { return nil }
            throw item.issue("the answer to \(id) needs a status: pass, fail or not-applicable")
        }
        self.test = test
        addsRow = scanned == nil
        status = ChecklistRow.Status(rawValue: try statusField.choice(among: Self.statuses.map(\.rawValue))) ?? .fail
        bundle = try fields["bundle"]?.text()
        seen = try fields["seen"]?.text()
        line = item.line
    }
}

extension StandardTest {
    /// OWASP's tests that no scan answers, by id.
    fileprivate static let others = YAMLNode.builtIn(DataFiles.otherTests) { root throws(YAMLError) in
        try root.entries().map { entry throws(YAMLError) in
            let parts = entry.value.items
            return StandardTest(
                id: entry.key, title: try parts[2].text(), category: try parts[0].text(), profiles: try parts[1].texts()
            )
        }.keyed(by: \.id)
    }

    /// A test that only a tester can answer.
    fileprivate convenience init(id: String, title: String, category: String = "Other tests", profiles: [String] = []) {
        self.init(
            id: id, title: title, family: Rule.manualID, category: category, profiles: profiles, reads: .plist,
            matchMeans: .review, failing: [], leads: [], hints: [], notes: Notes(fail: nil, review: "", pass: nil))
    }
}

import Testing

@testable import RuleGenerator

private let page = """
    # The checklist

    ## TEST-1
    title: A title
    family: network
    category: MASVS-NETWORK
    profiles: L1, L2
    reads: code
    failing: open,
      lowered/weak-tls
    fail: It fails.
    review: Look.
    """

struct ChecklistEntryTests {
    private func entries(in text: String) throws -> [ChecklistEntry] {
        let families = ["open": "network", "lowered": "network", "debuggable": "signing"]
        return try ChecklistEntry.all(in: text, file: "checklist.md", families: families)
    }

    @Test func anEntryGivesItsFields() throws {
        let entry = try #require(try entries(in: page).first)
        #expect(entry.id == "TEST-1")
        #expect(entry.failing.map(\.rule) == ["open", "lowered"])
        #expect(entry.failing.map(\.topic) == [nil, "weak-tls"])
        #expect(entry.profiles == ["L1", "L2"])
        #expect(entry.pass == nil)
    }

    @Test(arguments: ["opem", "debuggable"])
    func aRuleThatCouldNeverFailTheTestIsAMistake(_ rule: String) {
        let issue = #expect(throws: BuildError.self) { try entries(in: page.replacing("open,", with: "\(rule),")) }
        #expect(issue?.description == "checklist.md:3: error: \"\(rule)\" is no rule of the family network")
    }
}

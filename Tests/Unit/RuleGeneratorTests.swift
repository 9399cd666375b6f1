import RulePages
import Testing
import YAML

@testable import RuleGenerator

private let page = """
    ---
    title: A "title"
    severity: low
    family: network
    analysis: Endpoints
    needs: code
    standards: MASWE-0026, CWE-319
    review: none
    ---

    One
    summary.

    ## Why it matters

    Why.

    ## Verify next

    Look.

    ## Fix

    Fix it.
    """

struct RuleGeneratorTests {
    struct Slip {
        let text: String
        let replacement: String
        let error: String
    }

    @Test func aPageGivesItsFields() throws {
        let rule = try RulePage(page)
        #expect(rule.title == "A \"title\"")
        #expect(rule.standards == ["MASWE-0026", "CWE-319"])
        #expect(rule.summary == "One summary.")
    }

    @Test(arguments: [
        Slip(text: "severity: low", replacement: "severity: mild", error: "3: \"mild\" is not one of high, medium"),
        Slip(text: "family: network\n", replacement: "", error: "2: \"family\" is missing"),
        Slip(text: "analysis: Endpoints\n", replacement: "", error: "2: \"match\" is missing"),
        Slip(text: "review: none", replacement: "review: none\ntopic: x", error: "9: unknown key \"topic\""),
        Slip(text: "review: none", replacement: "review: none\nreview: none", error: "9: the key \"review\" appears"),
        Slip(text: "needs: code", replacement: "needs: code: x", error: "6: invalid YAML"),
        Slip(text: "needs: code", replacement: "needs: \u{1}", error: "6: invalid YAML"),
        Slip(text: "needs: code", replacement: "needs: *code", error: "6: YAML aliases are not supported"),
        Slip(text: "code", replacement: String(repeating: "[", count: 99), error: "6: the YAML is nested more"),
        Slip(text: "Look.", replacement: "", error: "18: \"Verify next\" is empty"),
        Slip(text: "---\ntitle", replacement: "title", error: "1: the page must start with front matter"),
    ])
    func aMistakeNamesItsLine(slip: Slip) throws {
        let error = try #require(throws: YAMLError.self) {
            try RulePage(page.replacing(slip.text, with: slip.replacement))
        }
        #expect("\(error.line): \(error.message)".hasPrefix(slip.error))
    }

    @Test func examplesMayBeAnyFilesButMustExist() throws {
        try Machine.withFolder { folder in
            try Machine.write(Array(page.utf8), to: "\(folder)/my-rule/rule.md")
            try Machine.write([0xFF, 0], to: "\(folder)/my-rule/before/Frameworks/key.der")
            #expect(
                failure { try RuleFolder.all(in: folder) }?.contains("after:1: error: the example is missing") == true)

            try Machine.write(Array("a \\ b\n".utf8), to: "\(folder)/my-rule/after/notes.txt")
            let source = SwiftSource.checks(for: try RuleFolder.all(in: folder))
            #expect(source.contains(#"Rule.ExampleFile(path: "Frameworks/key.der", text: nil)"#))
            #expect(source.contains(#"Rule.ExampleFile(path: "notes.txt", text: "a \\ b")"#))
            #expect(source.contains("checkMyRule"))
        }
    }
}

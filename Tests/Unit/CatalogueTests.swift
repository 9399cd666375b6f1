import Bundles
import Plist
import Reports
import RuleEngine
import Support
import Testing

/// A finding as a line of the snapshot: rule, subject, file and line, key path, confidence.
private func snapshotLine(for finding: Finding) -> String {
    let location = finding.location
    var place = location.file
    if let position = location.position {
        place += ":\(position.line)"
    }
    let subject = finding.subject?.debugDescription ?? "no subject"
    let keyPath = location.keyPath.isEmpty ? "no key" : location.keyPath.joined(separator: " > ")
    return [finding.rule.id, subject, place, keyPath, finding.confidence.rawValue].joined(separator: " | ")
}

/// Tests/CommandLine/test_signing.py signs the examples of the others.
private let rulesWithPlainExamples = catalogue.rules.filter { rule in rule.family != "signing" }

/// What holds for every rule.
struct CatalogueTests {
    /// A folder whose `analysis` names no registered module would otherwise be left out in silence.
    @Test func everyFolderOfRulesIsInTheCatalogue() throws {
        #expect(try Machine.names(in: "Rules") == (catalogue.ids + ["checklist.md"]).sorted())
    }

    @Test(arguments: rulesWithPlainExamples.filter { rule in rule.needs != .calls || Machine.linksForIOS }.map(\.id))
    func eachRuleFiresOnItsExampleAndNotOnTheFixedOne(id: String) throws {
        let rule = try #require(catalogue.rule(named: id))
        #expect(try !RuleExample(rule.before, side: "before", of: rule).findings.isEmpty)
        #expect(try RuleExample(rule.after, side: "after", of: rule).findings.isEmpty)
    }

    @Test(.enabled(if: Machine.linksForIOS))
    func eachRuleGivesItsSubjectLocationAndConfidenceOnItsExample() throws {
        var lines: [String] = []
        for rule in rulesWithPlainExamples {
            lines += try RuleExample(rule.before, side: "before", of: rule).findings.map(snapshotLine)
        }
        let path = "\(Machine.repository)/Tests/Snapshots/rule-examples.txt"
        if Environment.value(of: "UPDATE_SNAPSHOTS") == "1" {
            try Machine.write(Array("\(lines.joined(separator: "\n"))\n".utf8), to: path)
        }
        let snapshot = String(decoding: try Machine.read(path), as: UTF8.self)
        let expected = snapshot.split(separator: "\n").map(String.init)
        #expect(lines == expected, "if the change is meant, run `make snapshots`")
    }

    @Test func theRuleReferenceIsCurrent() throws {
        let reference = RuleReference.markdown(catalogue.rules)
        #expect(try Machine.read("docs/rules.md") == Array(reference.utf8), "run `make docs`")
    }
}

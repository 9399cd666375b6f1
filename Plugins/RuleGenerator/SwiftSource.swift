import RulePages

/// Writes rules and data files as Swift.
enum SwiftSource {
    /// Each rule names its check, so a rule without one does not compile.
    static func checks(for folders: [RuleFolder]) -> String {
        """
        // Generated from Rules/ by RuleGenerator.
        import RuleEngine

        let checks = [
        \(folders.map { folder in "Check(\(rule(for: folder)), \(folder.checkName))" }.joined(separator: ",\n"))
        ]

        """
    }

    static func dataRules(for folders: [RuleFolder], and entries: [ChecklistEntry]) -> String {
        """
        // Generated from Rules/ by RuleGenerator.
        import RuleEngine

        let dataRules: [Rule] = [
        \(folders.map(rule).joined(separator: ",\n"))
        ]

        let testRules: [Rule] = [
        \(entries.compactMap(rule).joined(separator: ",\n"))
        ]

        """
    }

    static func dataFiles(_ files: [(name: String, text: String)]) -> String {
        let constants = files.map { name, text in "    static let \(identifier(name)) = \(literal(text))" }
        return """
            // Generated from the module's .yaml files by RuleGenerator.
            enum DataFiles {
            \(constants.joined(separator: "\n"))
            }

            """
    }

    private static func rule(for folder: RuleFolder) -> String {
        let page = folder.page
        return """
            Rule(
                id: \(literal(folder.id)),
                title: \(literal(page.title)),
                severity: .\(page.severity),
                family: \(literal(page.family)),
                needs: .\(page.needs),
                standards: [\(page.standards.map(literal).joined(separator: ", "))],
                needsReview: \(page.needsReview),
                guidance: Rule.Guidance(
                    summary: \(literal(page.summary)),
                    why: \(literal(page.why)),
                    verify: \(literal(page.verify)),
                    fix: \(literal(page.fix)),
                    example: \(page.example.map(literal) ?? "nil"),
                    link: \(page.link.map(literal) ?? "nil")),
                definition: \(page.definition.map(literal) ?? "nil"),
                before: \(example(folder.before)),
                after: \(example(folder.after)))
            """
    }

    /// A test's own `match` runs as a rule that has the test's id, and gives hints in place of findings.
    private static func rule(for entry: ChecklistEntry) -> String? {
        entry.definition.map { definition in
            """
            Rule(
                id: \(literal(entry.id)), title: \(literal(entry.title)), severity: .info,
                family: \(literal(entry.family)), needs: .\(entry.reads == "plist" ? "plist" : "calls"),
                standards: [], needsReview: false, guidance: Rule.Guidance(summary: "", why: "", verify: "", fix: ""),
                definition: \(literal(definition)), before: [], after: [])
            """
        }
    }

    private static func example(_ files: [RuleFolder.ExampleFile]) -> String {
        let items = files.map { file in
            "Rule.ExampleFile(path: \(literal(file.path)), text: \(file.text.map(literal) ?? "nil"))"
        }
        return "[\(items.joined(separator: ", "))]"
    }

    /// The tests of the checklist. A topic that no rule's data declares must be a constant of some analysis, so a
    /// mistyped one does not compile.
    static func checklist(of entries: [ChecklistEntry], importing analyses: [String], topicsOfData: Set<String>)
        -> String
    {
        """
        // Generated from Rules/ by RuleGenerator.
        \((analyses + ["RuleEngine"]).map { module in "import \(module)" }.joined(separator: "\n"))

        let standardTests = [
        \(entries.map { entry in test(for: entry, topicsOfData: topicsOfData) }.joined(separator: ",\n"))
        ]

        """
    }

    private static func test(for entry: ChecklistEntry, topicsOfData: Set<String>) -> String {
        func topic(_ name: String) -> String {
            topicsOfData.contains(name) ? "Topic(\(literal(name)))" : "Topic." + identifier(name)
        }
        func selector(_ selector: ChecklistEntry.Selector) -> String {
            "StandardTest.Selector(rule: \(literal(selector.rule)), topic: \(selector.topic.map(topic) ?? "nil"))"
        }
        return """
            StandardTest(
                id: \(literal(entry.id)),
                title: \(literal(entry.title)),
                family: \(literal(entry.family)),
                category: \(literal(entry.category)),
                profiles: [\(entry.profiles.map(literal).joined(separator: ", "))],
                reads: .\(entry.reads),
                matchMeans: .\(entry.matchMeans),
                failing: [\(entry.failing.map(selector).joined(separator: ", "))],
                leads: [\(entry.leads.map(selector).joined(separator: ", "))],
                hints: [\(entry.hints.map(topic).joined(separator: ", "))],
                notes: StandardTest.Notes(
                    fail: \(entry.fail.map(literal) ?? "nil"),
                    review: \(literal(entry.review)),
                    pass: \(entry.pass.map(literal) ?? "nil")))
            """
    }

    /// `weakTls` for `weak-tls`.
    static func identifier(_ hyphenated: String) -> String {
        let words = hyphenated.split(separator: "-")
        let later = words.dropFirst().map { word in word.prefix(1).uppercased() + word.dropFirst() }
        return words.prefix(1).joined() + later.joined()
    }

    private static func literal(_ text: String) -> String { text.debugDescription }
}

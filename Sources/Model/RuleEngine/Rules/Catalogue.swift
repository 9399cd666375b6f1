import Support

/// Every analysis of the program, and every rule of those.
package struct Catalogue: Sendable {
    private static let allFamilies = "all"

    package let analyses: [any Analysis.Type]
    /// In the order of their analyses.
    package let families: [String]
    /// By family, then by source, then worst first, then by id. The user's own rules come last.
    package private(set) var rules: [Rule]
    /// The checklist, in the order of its file.
    package let tests: [StandardTest]
    private var indexByID: [String: Int]

    package init(_ analyses: [any Analysis.Type], tests: [StandardTest] = []) {
        self.analyses = analyses
        self.tests = tests
        let worstFirst = analyses.flatMap { analysis in analysis.rules }
            .sorted(by: \.id)
            .sorted(descendingBy: \.severity)
        let bySource = Rule.Source.allCases.flatMap { source in worstFirst.filter { rule in rule.source == source } }
        families = analyses.flatMap { analysis in analysis.rules.map(\.family) }.uniqued()
        rules = families.flatMap { family in bySource.filter { rule in rule.family == family } }
        indexByID = Dictionary(uniqueKeysWithValues: zip(rules.map(\.id), rules.indices))
    }

    /// With the user's own rules, whose ids must be new.
    package func adding(_ userRules: [Rule]) -> Catalogue {
        var catalogue = self
        for rule in userRules {
            catalogue.indexByID[rule.id] = catalogue.rules.count
            catalogue.rules.append(rule)
        }
        return catalogue
    }

    package var ids: [String] { rules.map(\.id) }

    /// What `--checks` and the config's `checks` may name.
    package var namesOfChecks: [String] { families + [Self.allFamilies] }

    package func families(named names: [String]) -> Set<String> {
        Set(names.contains(Self.allFamilies) ? families : names)
    }

    package func index(of id: String) -> Int? { indexByID[id] }

    package func rule(named id: String) -> Rule? {
        index(of: id).map { index in rules[index] }
    }
}

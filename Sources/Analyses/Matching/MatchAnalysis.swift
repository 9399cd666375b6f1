import Bundles
import Extraction
import RuleEngine
import Support

/// Runs the rules that are only data: the built-in ones, the user's own, and the `match` of each test of the checklist.
package struct MatchAnalysis: FeatureConsumer {
    package static let rules = dataRules

    private let running: [Rule]
    private let tests: [Rule]
    private let own: [Matcher]

    package static func isNeeded(by settings: AuditSettings) -> Bool { reports(for: settings) }

    package static func reports(for settings: AuditSettings) -> Bool {
        (rules + testRules + settings.userRules).contains(where: settings.runs)
    }

    package init(settings: AuditSettings) {
        running = Self.rules.filter(settings.runs)
        tests = testRules.filter(settings.runs)
        own = settings.userRules.map { rule in Matcher(checked: rule, others: Self.rules + settings.userRules) }
    }

    package var request: FeatureRequest { FeatureRequest(joining: allMatchers.map(\.request)) }

    private var allMatchers: [Matcher] { (running + tests).map(Matcher.of) + own }

    package func fileReader(for bundles: [AppBundle], budgets: InputBudgets) -> (any FileReader)? {
        let patterns = allMatchers.flatMap(\.filePatterns)
        return patterns.isEmpty ? nil : FilePatternReader(patterns: patterns)
    }

    package func conclude(_ inspection: inout Inspection, budgets: InputBudgets) {
        inspection.judgeCalls(budgets: budgets) { bundle in bundle.facts[BundleMatches.self] = matches(in: bundle) }
        for (index, bundle) in inspection.bundles.enumerated() where !bundle.coverage.wasSearched {
            inspection.bundles[index].facts[BundleMatches.self] = matches(in: bundle)
        }
    }

    package func findings(in bundle: AppBundle, of inspection: Inspection) -> [Finding] {
        (bundle.facts[BundleMatches.self]?.observations ?? []).map { rule, observation in
            Finding(observation, of: rule, in: bundle)
        }
    }

    package func undecided(in bundle: AppBundle) -> [Hint] { bundle.facts[BundleMatches.self]?.undecided ?? [] }

    package func hints(in bundle: AppBundle, of inspection: Inspection) -> [Hint] {
        bundle.facts[BundleMatches.self]?.hints ?? []
    }

    package static func earlierState(of stored: StoredBundle) -> (any EarlierState)? { EarlierMatches() }

    private func matches(in bundle: AppBundle) -> BundleMatches {
        let code = BundleCode(of: bundle)
        var results = BundleMatches()
        let builtIn = running.filter { rule in rule.canRun(on: bundle) }.map(Matcher.of)
        for matcher in builtIn + own.filter({ matcher in matcher.rule.canRun(on: bundle) }) {
            let (rule, matches) = (matcher.rule, matcher.matches(in: code))
            results.observations += matches.observations(title: rule.title).map { observation in (rule, observation) }
            results.undecided += matches.filter { match in !match.isExcusedInSDK }.hints(of: rule)
            results.hints += matches.filter(\.isExcusedInSDK).hints(of: rule)
        }
        for test in tests where test.canRun(on: bundle) {
            results.hints += Matcher.of(builtIn: test).matches(in: code).map { match in
                var hint = match.hint(of: test, isOfTest: true)
                hint.isSure = match.isFinding
                return hint
            }
        }
        return results
    }
}

private struct BundleMatches: Sendable {
    var observations: [(rule: Rule, observation: Observation)] = []
    var undecided: [Hint] = []
    var hints: [Hint] = []
}

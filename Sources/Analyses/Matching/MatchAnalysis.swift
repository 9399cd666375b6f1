import Bundles
import Extraction
import RuleEngine
import Support

/// Runs the rules that are only data: the built-in ones, and the user's own.
package struct MatchAnalysis: FeatureConsumer {
    package static let rules = dataRules

    /// A rule's YAML is read at the first search of code.
    private static let builtIn = rules.map { rule in Matcher(checked: rule, others: rules) }

    private let settings: AuditSettings
    private let own: [Matcher]

    package static func isNeeded(by settings: AuditSettings) -> Bool { reports(for: settings) }

    package static func reports(for settings: AuditSettings) -> Bool {
        (rules + settings.userRules).contains(where: settings.runs)
    }

    package init(settings: AuditSettings) {
        self.settings = settings
        own = settings.userRules.map { rule in Matcher(checked: rule, others: Self.rules + settings.userRules) }
    }

    package var request: FeatureRequest { FeatureRequest(joining: matchers.map(\.request)) }

    private var matchers: [Matcher] { Self.builtIn.filter { matcher in settings.runs(matcher.rule) } + own }

    package func conclude(_ inspection: inout Inspection, budgets: InputBudgets) {
        inspection.judgeCalls(budgets: budgets) { bundle in
            bundle.facts[BundleMatches.self] = BundleMatches(
                byRule: matchers.map { matcher in (matcher.rule, matcher.matches(in: bundle)) })
        }
    }

    package func findings(in bundle: AppBundle, of inspection: Inspection) -> [Finding] {
        (bundle.facts[BundleMatches.self]?.byRule ?? []).flatMap { rule, matches in
            matches.observations(title: rule.title).map { observation in Finding(observation, of: rule, in: bundle) }
        }
    }

    package func undecided(in bundle: AppBundle) -> [Hint] {
        (bundle.facts[BundleMatches.self]?.byRule ?? []).flatMap { rule, matches in
            matches.compactMap { match in match.hint(of: rule) }
        }
    }

    package static func earlierState(of stored: StoredBundle) -> (any EarlierState)? { EarlierMatches() }
}

private struct BundleMatches: Sendable {
    let byRule: [(rule: Rule, matches: [Match])]
}

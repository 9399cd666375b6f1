import Bundles
import CallSites
import Extraction
import RuleEngine
import RulePages
import Support
import Symbols
import YAML

/// The `match` of one rule, ready to be applied.
package struct Matcher: Sendable {
    package let rule: Rule
    private let clauses: [Clause]
    /// Whether the frameworks that a bundle links from an enclosing bundle count too.
    private let includesLinked: Bool

    /// `others` are the rules that an `undecided` may name.
    init(_ rule: Rule, others: [Rule], isReferredTo: Bool = false) throws(YAMLError) {
        let root = try YAMLNode(parsing: rule.definition ?? "", firstLine: RulePage.firstLineOfFrontMatter)
        let entries = try root.entries()
        let fields = try YAMLFields(root, keys: entries.map(\.key))
        self.rule = rule
        includesLinked = try fields["scope"]?.choice(among: ["bundle", "process"]) == "process"
        clauses = try Clause.all(
            in: try fields.required("match"), inheriting: entries.filter { entry in entry.key == "message" }
        ) { node throws(YAMLError) in
            let withMatch = others.filter { other in other.definition != nil && other !== rule }
            let id = try node.choice(among: withMatch.map(\.id))
            guard !isReferredTo, let other = withMatch.first(where: { other in other.id == id }) else {
                throw node.error("\"undecided\" cannot name a rule that has an \"undecided\" itself")
            }
            do throws(YAMLError) {
                return try Matcher(other, others: others, isReferredTo: true).clauses
            } catch {
                throw node.error("in \(id), line \(error.line): \(error.message)")
            }
        }
    }

    /// For a rule that was read before: a built-in one by the tests, and a user's when it was loaded.
    package init(checked rule: Rule, others: [Rule] = []) {
        do {
            try self.init(rule, others: others)
        } catch {
            preconditionFailure("line \(error.line) of the rule \(rule.id): \(error.message)")
        }
    }

    package var request: FeatureRequest { FeatureRequest(joining: clauses.map(\.request)) }

    /// What matches or may match, by clause and then by file.
    package func matches(in bundle: AppBundle) -> [Match] {
        let code = BundleCode(of: bundle, includingLinked: includesLinked)
        let order = Dictionary(zip(code.executables.map(\.name), 0...)) { first, _ in first }
        return clauses.flatMap(code.matches).sorted(by: { match in order[match.file, default: 0] })
    }
}

extension Clause {
    fileprivate var request: FeatureRequest {
        let own =
            switch target {
            case .calls(let pattern): FeatureRequest(calls: pattern.queries)
            case .names(.selector, let patterns, _): FeatureRequest(selectors: patterns)
            case .names(_, let patterns, _): FeatureRequest(symbols: patterns)
            case .indicators: FeatureRequest()
            }
        return FeatureRequest(joining: [own] + companions.flatMap(\.clauses).map(\.request))
    }
}

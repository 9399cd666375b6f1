import CallSites
import Extraction
import RuleEngine
import RulePages
import Support
import Symbols
import Synchronization
import YAML

/// The `match` of one rule, ready to be applied.
package struct Matcher: Sendable {
    /// A built-in rule's YAML is read once, when the rule first runs.
    private static let builtIn = Mutex<[String: Matcher]>([:])

    package let rule: Rule
    private let clauses: [Clause]
    /// Those that need a file's content.
    let filePatterns: [FilePattern]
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
            in: try fields.required("match"),
            inheriting: entries.filter { entry in Clause.inheritedKeys.contains(entry.key) }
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
        filePatterns = clauses.flatMap(\.flattened).compactMap { clause in
            if case .files(let pattern) = clause.target, pattern.needsContent { pattern } else { nil }
        }
    }

    /// For a rule that was read before: a built-in one by the tests, and a user's when it was loaded.
    init(checked rule: Rule, others: [Rule]) {
        do {
            try self.init(rule, others: others)
        } catch {
            preconditionFailure("line \(error.line) of the rule \(rule.id): \(error.message)")
        }
    }

    package static func of(builtIn rule: Rule) -> Matcher {
        builtIn.withLock { matchers in
            if let known = matchers[rule.id] { return known }
            let matcher = Matcher(checked: rule, others: dataRules)
            matchers[rule.id] = matcher
            return matcher
        }
    }

    package var request: FeatureRequest {
        FeatureRequest(joining: clauses.map { clause in clause.request(appliesToRuntimes: clause.code == nil) })
    }

    /// What matches or may match, by file and then by clause.
    package func matches(in code: BundleCode) -> [Match] {
        code.matches(of: clauses, includingLinked: includesLinked)
    }
}

extension Clause {
    fileprivate func request(wantingAncestors: Bool = false, appliesToRuntimes: Bool) -> FeatureRequest {
        var own = FeatureRequest(wantsSDKs: code != nil)
        switch target {
        case .calls(let pattern):
            let looksAtCallers = companions.contains { companion in companion.scope == .caller }
            own.calls = pattern.queries(
                wantingAncestors: wantingAncestors || looksAtCallers, followsUnknown: !ignoresUnknown,
                appliesToRuntimes: appliesToRuntimes)
        case .names(.selector, let patterns, _, _): own.selectors = patterns
        case .names(_, let patterns, _, _): own.symbols = patterns
        case .sdks: own.wantsSDKs = true
        case .indicators, .info, .entitlement, .files: break
        }
        let others = companions.flatMap { companion in
            companion.clauses.map { clause in
                clause.request(wantingAncestors: companion.scope == .callee, appliesToRuntimes: appliesToRuntimes)
            }
        }
        return FeatureRequest(joining: [own] + others)
    }
}

import CallSites
import RuleEngine
import Support
import YAML

/// One way in which a rule matches. docs/writing-rules.md explains its keys.
struct Clause: Sendable {
    /// A `with` or a `without`.
    struct Companion: Sendable {
        enum Scope: String, CaseIterable, Sendable {
            case function, caller, callee, file, bundle
        }

        let clauses: [Clause]
        let scope: Scope
        let isRequired: Bool
    }

    /// Whose code a match is a fault in.
    enum Code: String, CaseIterable, Sendable {
        case own, any
    }

    /// What a match counts as if it is in doubt.
    enum Downgrade: String, CaseIterable, Sendable {
        case high, medium, low, lead
    }

    /// The placeholders that every clause has. A call's arguments are further ones.
    static let placeholders = ["function", "caller", "api", "files"]
    /// The keys of a rule's front matter that each of its clauses inherits.
    static let inheritedKeys = ["message", "code"]

    private static let resultKeys = ["topic", "message", "subject", "confidence", "lead", "code", "unknown"]

    let target: Target
    let companions: [Companion]
    let line: Int
    var topics: Set<Topic>
    var message: Template?
    var subject: Template?
    var confidence: Confidence
    /// Nil if SDKs are treated like the app's own code.
    let code: Code?
    /// For a call behind a condition, and for one that an option picks among harmless ones.
    var ifConditional: Downgrade?
    var ifAlternative: Downgrade?
    /// Whether a match only keeps a test of the checklist from passing.
    let isLead: Bool
    let ignoresUnknown: Bool
    /// Whether the clause stands for the calls that its pattern cannot decide.
    var reportsUndecided = false

    /// The clauses of a `match`, a `with` or a `without`. Those under `any` inherit their parent's keys.
    /// `otherRule` gives the clauses of the rule that an `undecided` names.
    static func all(
        in node: YAMLNode, inheriting inherited: [YAMLNode.Entry] = [], extraKeys: [String] = resultKeys,
        otherRule: (YAMLNode) throws(YAMLError) -> [Clause] = { _ in [] }
    ) throws(YAMLError) -> [Clause] {
        guard !node.items.isEmpty else { throw node.error("the list is empty") }
        var clauses: [Clause] = []
        for item in node.items {
            let entries = try merge(try item.entries(), over: inherited)
            let merged = YAMLNode(.mapping(entries), line: item.line)
            if let children = entries.first(where: { entry in entry.key == "any" }) {
                let rest = entries.filter { entry in entry.key != "any" }
                clauses += try all(in: children.value, inheriting: rest, extraKeys: extraKeys, otherRule: otherRule)
            } else if extraKeys == resultKeys, entries.contains(where: { entry in entry.key == "undecided" }) {
                let fields = try YAMLFields(
                    merged, keys: ["undecided", "topic", "subject", "confidence"] + inheritedKeys)
                clauses += try undecided(try otherRule(try fields.required("undecided")), fields)
            } else {
                let keys = Target.keys + ["with", "without", "any"] + extraKeys
                clauses.append(try Clause(try YAMLFields(merged, keys: keys), line: item.line))
            }
        }
        return clauses
    }

    /// A `where` adds its tests to the inherited ones. Any other key replaces the inherited one.
    private static func merge(_ own: [YAMLNode.Entry], over inherited: [YAMLNode.Entry]) throws(YAMLError)
        -> [YAMLNode.Entry]
    {
        var entries = own
        for entry in inherited {
            guard let index = own.firstIndex(where: { mine in mine.key == entry.key }) else {
                entries.append(entry)
                continue
            }
            guard entry.key == "where" else { continue }
            let tests = (try own[index].value.entries() + entry.value.entries()).uniqued(by: \.key)
            let value = YAMLNode(.mapping(tests), line: own[index].value.line)
            entries[index] = YAMLNode.Entry(key: entry.key, line: own[index].line, value: value)
        }
        return entries
    }

    private init(_ fields: YAMLFields, line: Int) throws(YAMLError) {
        self.line = line
        message = try fields["message"].map(Template.init)
        subject = try fields["subject"].map(Template.init)
        topics = Set(try fields.texts("topic").map(Topic.init))
        confidence = try fields["confidence"]?.choice(of: Confidence.self) ?? .high
        code = try fields["code"]?.choice(of: Code.self)
        ifConditional = try fields["conditional"]?.choice(of: Downgrade.self)
        ifAlternative = try fields["alternative"]?.choice(of: Downgrade.self)
        isLead = try fields.flag("lead")
        ignoresUnknown = try fields["unknown"]?.choice(among: ["review", "ignore"]) == "ignore"

        let shown = [message, subject].compactMap(\.self).flatMap { template in
            template.placeholders.filter { name in !Self.placeholders.contains(name) }.map { name in
                (name, template.line)
            }
        }
        target = try Target(fields, line: line, showing: shown)

        var companions: [Companion] = []
        for key in ["with", "without"] {
            for node in fields[key]?.items ?? [] {
                let place = try node.entries().first { entry in entry.key == "in" }
                let scope = try place?.value.choice(of: Companion.Scope.self) ?? .file
                let clauses = try Self.all(in: node, extraKeys: ["in"])
                guard [.file, .bundle].contains(scope) || (clauses.map(\.target) + [target]).allSatisfy(\.isCall) else {
                    throw node.error("only a call, an entry, a string or a method is in a function")
                }
                companions.append(Companion(clauses: clauses, scope: scope, isRequired: key == "with"))
            }
        }
        self.companions = companions
    }

    /// Itself and the clauses of its companions.
    var flattened: [Clause] { [self] + companions.flatMap(\.clauses).flatMap(\.flattened) }

    /// Another rule's clauses on calls, or those of them that have one of the topics.
    private static func undecided(_ others: [Clause], _ fields: YAMLFields) throws(YAMLError) -> [Clause] {
        let topics = try fields.texts("topic").map(Topic.init)
        var clauses = others.filter { other in
            other.target.isCall && !other.isLead && !other.ignoresUnknown
                && (topics.isEmpty || topics.contains(where: other.topics.contains))
        }
        guard !clauses.isEmpty else {
            throw try fields.required("undecided").error("that rule has no such clause on calls")
        }
        for index in clauses.indices {
            clauses[index].reportsUndecided = true
            clauses[index].message = try fields["message"].map(Template.init)
            clauses[index].subject = try fields["subject"].map(Template.init)
            clauses[index].confidence = try fields["confidence"]?.choice(of: Confidence.self) ?? .low
            clauses[index].ifConditional = nil
            clauses[index].ifAlternative = nil
        }
        return clauses
    }
}

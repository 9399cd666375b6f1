import CallSites
import RuleEngine
import Support
import Symbols
import YAML

/// One way in which a rule matches. docs/writing-rules.md explains its keys.
struct Clause: Sendable {
    enum Target: Sendable {
        case calls(CallPattern)
        /// Imports or selectors that the file has, whether or not any code uses them.
        case names(CodeName.Kind, [String], except: [String])
        case indicators([APIIndicator])
    }

    /// A `with` or a `without`.
    struct Companion: Sendable {
        enum Scope: String, CaseIterable, Sendable {
            case function, file, bundle
        }

        let clauses: [Clause]
        let scope: Scope
        let isRequired: Bool
    }

    private static let targetKeys = ["call", "entry", "import", "selector", "uses"]
    private static let patternKeys = targetKeys + Signature.keys + ["except", "where", "unless", "with", "without"]
    private static let resultKeys = ["topic", "message", "subject", "confidence", "conditional", "lead"]
    /// The placeholders that every clause has. A call's arguments are further ones.
    private static let placeholders = ["function", "api", "files"]

    let target: Target
    let companions: [Companion]
    var topics: Set<Topic>
    var message: Template?
    var subject: Template?
    var confidence: Confidence
    /// For a call behind a condition.
    var conditionalConfidence: Confidence?
    /// Whether a match only keeps a test of the checklist from passing.
    var isLead: Bool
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
            let own = try item.entries()
            let entries = own + inherited.filter { entry in !own.contains { mine in mine.key == entry.key } }
            let merged = YAMLNode(.mapping(entries), line: item.line)
            if let children = own.first(where: { entry in entry.key == "any" }) {
                let rest = entries.filter { entry in entry.key != "any" }
                clauses += try all(in: children.value, inheriting: rest, extraKeys: extraKeys, otherRule: otherRule)
            } else if extraKeys == resultKeys, own.contains(where: { entry in entry.key == "undecided" }) {
                let fields = try YAMLFields(merged, keys: ["undecided", "topic", "message", "subject", "confidence"])
                clauses += try undecided(try otherRule(try fields.required("undecided")), fields)
            } else {
                clauses.append(
                    try Clause(try YAMLFields(merged, keys: patternKeys + ["any"] + extraKeys), line: item.line))
            }
        }
        return clauses
    }

    private init(_ fields: YAMLFields, line: Int) throws(YAMLError) {
        message = try fields["message"].map(Template.init)
        subject = try fields["subject"].map(Template.init)
        topics = Set(try fields.texts("topic").map(Topic.init))
        confidence = try fields["confidence"]?.choice(of: Confidence.self) ?? .high
        conditionalConfidence = try fields["conditional"]?.choice(of: Confidence.self)
        isLead = try fields.flag("lead")

        let shown = [message, subject].compactMap(\.self).flatMap { template in
            template.placeholders.filter { name in !Self.placeholders.contains(name) }.map { name in
                (name, template.line)
            }
        }
        target = try Self.target(in: fields, line: line, showing: shown)

        var companions: [Companion] = []
        for key in ["with", "without"] {
            for node in fields[key]?.items ?? [] {
                let scope = try node.entries().first { entry in entry.key == "in" }?.value.choice(
                    of: Companion.Scope.self)
                let clauses = try Self.all(in: node, extraKeys: ["in"])
                guard scope != .function || (clauses.map(\.target) + [target]).allSatisfy(\.isCall) else {
                    throw node.error("only a call or an entry is in a function")
                }
                companions.append(Companion(clauses: clauses, scope: scope ?? .file, isRequired: key == "with"))
            }
        }
        self.companions = companions
    }

    /// `shown` are the arguments that the templates name, with their lines.
    private static func target(in fields: YAMLFields, line: Int, showing shown: [(String, Int)]) throws(YAMLError)
        -> Target
    {
        let present = targetKeys.filter { key in fields[key] != nil }
        guard present.count == 1, let key = present.first else {
            throw YAMLError("a clause needs exactly one of \(targetKeys.joined(separator: ", "))", line: line)
        }
        if key == "call" || key == "entry" { return .calls(try CallPattern(fields, showing: shown)) }

        let allowed = key == "uses" ? [] : ["except"]
        for other in Signature.keys + ["where", "unless", "conditional", "except"] where !allowed.contains(other) {
            if let node = fields[other] { throw node.error("\"\(other)\" does not go with \"\(key)\"") }
        }
        if let (name, line) = shown.first {
            throw YAMLError("{\(name)} is not one of \(placeholders.joined(separator: ", "))", line: line)
        }
        let node = try fields.required(key)
        guard !node.items.isEmpty else { throw node.error("the list is empty") }
        guard key == "uses" else {
            let names = try node.texts().map { name in String(name.trimmingPrefix { character in character == "-" }) }
            return .names(key == "import" ? .imported : .selector, names, except: try fields.texts("except"))
        }
        let names = try node.items.map { item throws(YAMLError) in try item.choice(among: APIIndicator.all.map(\.name))
        }
        return .indicators(names.flatMap { name in APIIndicator.all.filter { indicator in indicator.name == name } })
    }

    /// Another rule's clauses on calls, or those of them that have one of the topics.
    private static func undecided(_ others: [Clause], _ fields: YAMLFields) throws(YAMLError) -> [Clause] {
        let topics = try fields.texts("topic").map(Topic.init)
        var clauses = others.filter { other in
            other.target.isCall && !other.isLead && (topics.isEmpty || topics.contains(where: other.topics.contains))
        }
        guard !clauses.isEmpty else {
            throw try fields.required("undecided").error("that rule has no such clause on calls")
        }
        for index in clauses.indices {
            clauses[index].reportsUndecided = true
            clauses[index].message = try fields["message"].map(Template.init)
            clauses[index].subject = try fields["subject"].map(Template.init)
            clauses[index].confidence = try fields["confidence"]?.choice(of: Confidence.self) ?? .low
            clauses[index].conditionalConfidence = nil
        }
        return clauses
    }
}

extension Clause.Target {
    var isCall: Bool {
        if case .calls = self { true } else { false }
    }
}

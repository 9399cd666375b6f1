import CallSites
import Components
import Support
import Symbols
import YAML

extension Clause {
    /// What a clause looks for.
    enum Target: Sendable {
        case calls(CallPattern)
        /// Imports or selectors that the file has, whether or not any code uses them.
        case names(CodeName.Kind, [String], except: [String], onlyIfUnfollowed: Bool)
        case indicators([APIIndicator])
        case info(KeyPattern), entitlement(KeyPattern)
        case files(FilePattern)
        case sdks([String])
    }
}

extension Clause.Target {
    private static let keysOfCalls = [
        "where", "unless", "function", "caller", "framework", "conditional", "alternative",
    ]
    /// The keys that name a target, each with the further keys that go with it.
    private static let grammar: KeyValuePairs<String, [String]> = [
        "call": keysOfCalls + Signature.keys + ["except", "near"], "entry": keysOfCalls, "string": keysOfCalls,
        "method": [], "import": ["except", "unfollowed"], "selector": ["except", "unfollowed"], "uses": [],
        "info": ["where"], "entitlement": ["where"], "file": ["contains", "key", "where"], "sdk": [],
    ]
    private static let furtherKeys = grammar.flatMap(\.value).uniqued()
    static let keys = grammar.map(\.key) + furtherKeys

    /// `shown` are the arguments that the templates name, with their lines.
    init(_ fields: YAMLFields, line: Int, showing shown: [(name: String, line: Int)]) throws(YAMLError) {
        let present = Self.grammar.filter { key, _ in fields[key] != nil }
        guard present.count == 1, let (key, allowed) = present.first else {
            let keys = Self.grammar.map(\.key).joined(separator: ", ")
            throw YAMLError("a clause needs exactly one of \(keys)", line: line)
        }
        for other in Self.furtherKeys where !allowed.contains(other) {
            if let node = fields[other] { throw node.error("\"\(other)\" does not go with \"\(key)\"") }
        }
        let node = try fields.required(key)
        guard !node.items.isEmpty else { throw node.error("the list is empty") }
        if ["call", "entry", "string", "method"].contains(key) {
            self = .calls(try CallPattern(fields, showing: shown))
            return
        }
        if let (name, line) = shown.first {
            throw YAMLError("{\(name)} is not one of \(Clause.placeholders.joined(separator: ", "))", line: line)
        }

        switch key {
        case "import", "selector":
            self = .names(
                key == "import" ? .imported : .selector, try node.texts().map(API.withoutSelectorMark),
                except: try fields.texts("except"), onlyIfUnfollowed: try fields.flag("unfollowed"))
        case "uses":
            let all = APIIndicator.all
            let names = try node.items.map { item throws(YAMLError) in try item.choice(among: all.map(\.name)) }
            self = .indicators(names.flatMap { name in all.filter { indicator in indicator.name == name } })
        case "info": self = .info(try KeyPattern(node, where: fields["where"]))
        case "entitlement": self = .entitlement(try KeyPattern(node, where: fields["where"]))
        case "file": self = .files(try FilePattern(fields))
        default: self = .sdks(try node.items.map { item throws(YAMLError) in try SDKCatalogue.builtIn.name(in: item) })
        }
    }

    var isCall: Bool {
        if case .calls = self { true } else { false }
    }
}

extension SDKCatalogue {
    fileprivate func name(in node: YAMLNode) throws(YAMLError) -> String {
        let name = try node.text()
        guard byName[name] != nil else {
            throw node.error("\"\(name)\" is no known SDK." + name.suggestion(among: names))
        }
        return name
    }
}

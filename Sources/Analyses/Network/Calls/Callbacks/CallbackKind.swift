import CallSites
import CallTracing
import RuleEngine
import Support
import YAML

/// One kind of callback that decides whether to trust a server. callbacks.yaml lists them and explains the fields.
final class CallbackKind: Sendable {
    enum Argument: String, CaseIterable, Sendable {
        case other, challenge, trust, completion, failure, result
    }

    enum Answer: String, CaseIterable, Sendable {
        case disposition, sender, boolean, credential
    }

    enum Effect: String, CaseIterable, Sendable {
        case getsPartOfChallenge, getsTrust, getsAuthenticationMethod, getsFailureCount
        case makesCredential, makesOtherCredential, usesCredential, declines
        case copiesExceptions, setsExceptions, changesEvaluation, evaluates, evaluatesWithResult
    }

    /// All that callbacks.yaml says.
    struct Table: Sendable {
        var kinds: [CallbackKind] = []
        var credentialSelectors: [String] = []
        fileprivate var functions = NameTable<Effect>()
        fileprivate var selectors = NameTable<Effect>()

        func effect(of call: Call) -> Effect? {
            (call.isMessage ? selectors : functions).rows(matching: call.name).first
        }
    }

    static let table = YAMLNode.builtIn(DataFiles.callbacks, reading: readTable)

    let selectors: [String]
    let superclass: String?
    /// The APIs that take such a callback.
    let setters: [API]
    let isBlock: Bool
    let arguments: [Argument]
    let completion: Answer?
    let result: Answer?
    let topic: Topic
    let isLead: Bool
    let leadSymbols: [String]

    /// Whether it can only accept a certificate with a credential for the server's trust.
    var needsCredential: Bool { arguments.contains(.challenge) }

    /// How it accepts, as evidence shows it.
    var acceptance: String {
        switch result ?? completion {
        case .boolean: result == nil ? "completionHandler(true)" : "return true"
        case .sender: "useCredential: with credentialForTrust:"
        default: (result == nil ? "completionHandler(useCredential)" : "useCredential") + " with credentialForTrust:"
        }
    }

    private init(_ node: YAMLNode) throws(YAMLError) {
        let fields = try YAMLFields(
            node,
            keys: [
                "methods", "superclass", "blocks", "functions", "arguments", "completion", "returns", "topic", "lead",
                "leadWith",
            ])
        selectors = try fields.texts("methods")
        superclass = try fields["superclass"]?.text()
        setters = try ((fields["blocks"] ?? fields["functions"])?.items ?? []).map { item throws(YAMLError) in
            let apis = APICatalogue.builtIn[try item.text()]
            guard !apis.isEmpty else { throw item.error("apis.yaml has no such API") }
            return apis
        }.flatMap(\.self)
        isBlock = fields["blocks"] != nil
        arguments = try fields.required("arguments").items.map { item throws(YAMLError) in
            try item.choice(of: Argument.self)
        }
        completion = try fields["completion"]?.choice(of: Answer.self)
        result = try fields["returns"]?.choice(of: Answer.self)
        topic = Topic(try fields.required("topic").text())
        isLead = try fields.flag("lead")
        leadSymbols = try fields.texts("leadWith")
    }

    private static func readTable(_ root: YAMLNode) throws(YAMLError) -> Table {
        let sections = try YAMLFields(root, keys: ["callbacks", "effects"])
        var table = Table(kinds: try sections.required("callbacks").items.map(CallbackKind.init))
        let effects = try YAMLFields(try sections.required("effects"), keys: Effect.allCases.map(\.rawValue))
        for effect in Effect.allCases {
            for name in try effects.texts(effect.rawValue) {
                if API.isSelector(name) {
                    table.selectors.add(String(name.trimmingPrefix { character in character == "-" }), row: effect)
                } else {
                    table.functions.add(name, row: effect)
                }
            }
        }
        table.credentialSelectors = try effects.texts(Effect.makesCredential.rawValue)
        return table
    }
}

import Bundles
import CallSites
import Extraction
import RuleEngine
import Support
import Symbols

/// The verdicts on the trust callbacks of one executable.
struct FileCallbacks: Sendable {
    /// Those that are not sound.
    var uses: [TrustUse] = []
    /// The starts of the functions that the callbacks run, which their verdicts speak for.
    var explainedFunctions: Set<UInt64> = []
}

/// Finds the callbacks that decide whether to trust a server, and puts a bad certificate to each.
struct CallbackInspector: ImageInspector {
    private static let callbackName = "callback"

    static var request: FeatureRequest {
        let table = CallbackKind.table
        let queries = table.kinds.flatMap { kind in
            kind.setters.map { api in
                var query = CallQuery(api)
                query.wanted = api.signature.index(of: callbackName).map { index in [index] }
                query.test = { arguments in takesCode(arguments, api) }
                query.appliesTo = { symbols in mayAccept(kind, in: symbols) }
                return query
            }
        }
        return FeatureRequest(
            calls: queries, symbols: table.kinds.flatMap(\.leadSymbols),
            selectors: table.kinds.flatMap(\.selectors) + table.credentialSelectors, inspectors: [CallbackInspector()])
    }

    /// The APIs that take a callback, and that the file has although no call of them was found.
    static func unexplainedSetters(among names: [FileCalls.UnexplainedName], in file: String) -> [TrustUse] {
        CallbackKind.table.kinds.filter { kind in !kind.needsCredential }.flatMap { kind in
            names.filter { each in kind.setters.contains(each.api) }.map { each in
                TrustUse(.undecided, topics: [kind.topic], evidence: .symbol(each.name.shown, at: .file(file)))
            }
        }
    }

    func inspect(_ code: CodeImage, calls: [FunctionCalls], of file: inout BundleFile) throws(InputError) {
        var found = file.facts[FileCallbacks.self] ?? FileCallbacks()
        for kind in CallbackKind.table.kinds {
            let judge = CallbackJudge(kind: kind, code: code, file: file.name)
            if code.symbols.has(anyOf: kind.selectors) { try judge.judgeMethods(into: &found) }
            for setter in calls where kind.setters.contains(setter.api) {
                for match in setter.matches({ arguments in Self.takesCode(arguments, setter.api) }) {
                    try judge.judgeCallbacks(
                        in: Self.callbacks(match.invocation.arguments, setter.api), of: match, into: &found)
                }
            }
        }
        if !found.explainedFunctions.isEmpty || !found.uses.isEmpty { file.facts[FileCallbacks.self] = found }
    }

    static func mayAccept(_ kind: CallbackKind, in symbols: FileSymbols) -> Bool {
        !kind.needsCredential || symbols.has(anyOf: CallbackKind.table.credentialSelectors)
    }

    static func callbacks(_ arguments: [Argument], _ api: API) -> Argument {
        api.signature.index(of: callbackName).map { index in arguments[index] } ?? [.unknown]
    }

    private static func takesCode(_ arguments: [Argument], _ api: API) -> Outcomes {
        callbacks(arguments, api).outcomes { value in
            switch value {
            case .code: .yes
            case .null: .no
            default: .unknown
            }
        }
    }
}

import Bundles
import CallSites
import CallTracing
import CheckedBytes
import Extraction
import LoadedCode
import Matching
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
        for kind in CallbackKind.table.kinds where Self.mayAccept(kind, in: code.symbols) {
            let trial = Trial(kind: kind, code: code, file: file.name)
            if code.symbols.has(anyOf: kind.selectors) { try trial.tryMethods(into: &found) }
            for setter in calls where kind.setters.contains(setter.api) {
                for match in setter.matches({ arguments in Self.takesCode(arguments, setter.api) }) {
                    try trial.tryCallbacks(
                        in: Self.callbacks(match.invocation.arguments, setter.api), of: match, into: &found)
                }
            }
        }
        if !found.explainedFunctions.isEmpty || !found.uses.isEmpty { file.facts[FileCallbacks.self] = found }
    }

    private static func mayAccept(_ kind: CallbackKind, in symbols: FileSymbols) -> Bool {
        !kind.needsCredential || symbols.has(anyOf: CallbackKind.table.credentialSelectors)
    }

    private static func callbacks(_ arguments: [Argument], _ api: API) -> Argument {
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

/// Tries the callbacks of one kind in one image.
private struct Trial {
    let kind: CallbackKind
    let code: CodeImage
    let file: String

    func tryMethods(into found: inout FileCallbacks) throws(InputError) {
        let metadata = code.image.classes.metadata
        let selectors = kind.selectors.map { selector in Bytes(selector.utf8) }
        for method in metadata.methods where selectors.contains(method.selector) {
            let superclass = method.owner.map { owner in metadata.classes[owner].superclassName.text } ?? ""
            guard kind.superclass.map(superclass.matches) != false else { continue }
            let verdict = try verdict(from: method.implementation, block: [], into: &found)
            var address = method.implementation
            if case .acceptsAny(let answer) = verdict { address = answer }
            let text = kind.needsCredential ? "challenge handler" : method.selector.text
            add(
                verdict, named: text, at: .function(code.image.name(of: method), address: address, file: file),
                to: &found)
        }
    }

    func tryCallbacks(in values: Argument, of match: CallMatch, into found: inout FileCallbacks) throws(InputError) {
        var verdicts: [ChallengeHandlerAnalysis.Verdict] = []
        if match.truth == .yes {
            for case .code(let start, let words) in values {
                verdicts.append(try verdict(from: start, block: words, into: &found))
            }
        } else if !kind.needsCredential {
            // A callback that makes a credential shows by that call, wherever it is.
            verdicts = [.undecided]
        }
        for verdict in verdicts {
            add(
                verdict, named: match.calls.shownName, at: match.location(in: file), isConditional: match.isConditional,
                to: &found)
        }
    }

    private func verdict(from start: UInt64, block: [Value], into found: inout FileCallbacks) throws(InputError)
        -> ChallengeHandlerAnalysis.Verdict
    {
        guard !code.image.work.isExceeded, !code.symbols.has(anyOf: kind.leadSymbols) else { return .undecided }
        let analysis = ChallengeHandlerAnalysis(of: kind, tracer: try code.tracer())
        let verdict = analysis.run(from: start, block: block)
        found.explainedFunctions.formUnion(analysis.functions)
        if !analysis.isComplete { code.noteUnfollowed(start) }
        return verdict
    }

    private func add(
        _ verdict: ChallengeHandlerAnalysis.Verdict, named name: String, at location: Location,
        isConditional: Bool = false,
        to found: inout FileCallbacks
    ) {
        guard verdict != .sound else { return }
        guard verdict != .undecided, !kind.isLead else {
            return found.uses.append(TrustUse(.undecided, topics: [kind.topic], evidence: .symbol(name, at: location)))
        }
        let text = kind.setters.isEmpty ? kind.acceptance : "\(name) with \(kind.acceptance)"
        let message: Message =
            switch (kind.setters.isEmpty, kind.needsCredential) {
            case (true, true):
                "\(location.actor()) accepts any certificate: it answers with a credential even where the evaluation fails."
            case (true, false):
                "\(location.actor()) accepts any certificate: it answers yes even where the evaluation fails."
            case (false, _): "\(location.actor()) installs a callback that accepts any certificate."
            }
        found.uses.append(
            TrustUse(
                .bypass(message, isConditional: isConditional), topics: [kind.topic],
                evidence: .symbol(text, at: location)))
    }
}

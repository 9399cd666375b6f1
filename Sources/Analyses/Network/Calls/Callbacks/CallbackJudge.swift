import Bundles
import CallSites
import CallTracing
import CheckedBytes
import LoadedCode
import Matching
import RuleEngine
import Support
import Symbols

/// Gives a verdict on each callback of one kind in one image.
struct CallbackJudge {
    let kind: CallbackKind
    let code: CodeImage
    let file: String

    func judgeMethods(into found: inout FileCallbacks) throws(InputError) {
        let metadata = code.image.classes.metadata
        let selectors = kind.selectors.map { selector in Bytes(selector.utf8) }
        for method in metadata.methods where selectors.contains(method.selector) {
            let lineage = method.owner.map(code.image.classes.lineage) ?? []
            let ancestors =
                lineage.map { index in metadata.classes[index].superclassName }
                + (method.category == nil ? [] : [method.className])
            guard
                kind.superclass.map({ pattern in ancestors.contains { name in name.text.matches(wildcards: pattern) } })
                    != false
            else { continue }
            let verdict = try verdict(from: method.implementation, block: [], into: &found)
            var address = method.implementation
            if case .acceptsAny(let answer) = verdict { address = answer }
            let text = kind.needsCredential ? "challenge handler" : method.selector.text
            add(
                verdict, named: text, at: .function(code.image.name(of: method), address: address, file: file),
                to: &found)
        }
    }

    func judgeCallbacks(in values: Argument, of match: CallMatch, into found: inout FileCallbacks) throws(InputError) {
        var verdicts: [ChallengeHandlerAnalysis.Verdict] = []
        if match.truth == .yes {
            for case .code(let start, let words) in values {
                verdicts.append(try verdict(from: start, block: words, into: &found))
            }
        } else if !kind.needsCredential {
            // A callback that makes a credential shows by that call, wherever it is.
            verdicts = [.undecided]
        }
        // The function may choose between a lax callback and a strict one.
        let choices = match.calls.invocations.flatMap { each in
            CallbackInspector.callbacks(each.arguments, match.calls.api)
        }
        var isConditional = match.isConditional
        for case .code(let start, let words) in Set(choices) where Set(choices).count > 1 && !isConditional {
            guard case .acceptsAny = try verdict(from: start, block: words, into: &found) else {
                isConditional = match.calls.invocations.contains(where: \.isConditional) || values.count > 1
                continue
            }
        }
        for verdict in verdicts {
            add(
                verdict, named: match.calls.shownName, at: match.location(in: file), isConditional: isConditional,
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
        // Where the file makes no credential, a handler that only hands the challenge on decides nothing.
        let isPassive = !CallbackInspector.mayAccept(kind, in: code.symbols) && !analysis.mayAcceptIndirectly
        return isPassive ? .sound : verdict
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
                """
                \(location.actor()) accepts any certificate: it returns a credential without a successful trust \
                evaluation.
                """
            case (true, false):
                "\(location.actor()) accepts any certificate: it reports success without a successful trust evaluation."
            case (false, _): "\(location.actor()) installs a callback that accepts any certificate."
            }
        let evidence = Evidence.symbol(text, at: location)
        found.uses.append(
            TrustUse(
                .bypass(message, isConditional: isConditional), topics: [kind.topic],
                evidence: isConditional ? evidence.behindCondition : evidence))
    }
}

import CallTracing
import CheckedBytes
import LoadedCode
import Support
import Symbols

/// Finds the calls that the queries ask about in one image, with their arguments.
package struct CallSiteExtractor {
    private let table: QueryTable
    private let context: ImageContext
    private var image: LoadedImage { context.image }

    /// It throws if the image has such calls, and does not say where its functions start.
    package static func calls(in code: CodeImage, for table: QueryTable) throws(InputError) -> [FunctionCalls] {
        guard !table.isEmpty else { return [] }
        let watched = WatchedCalls(table, in: code.image, symbols: code.symbols)
        watched.findSeeds()
        guard !watched.seeds.isEmpty else { return [] }
        let extractor = CallSiteExtractor(table: table, context: try code.context(watching: watched))

        let references = extractor.context.references.confirmedReferences(to: Set(watched.seeds.keys))
        let search = SinkSearch(
            for: CallSinks(watched: watched, reader: extractor.context.reader), in: extractor.context)
        search.run(from: extractor.functionsToTrace(holding: references))
        code.noteUnfollowed(in: search)
        let traced = search.trees(isOutlined: extractor.context.callers.isOutlined).map(extractor.calls)
        return traced + extractor.untracedCalls(at: references, after: search)
    }

    private func functionsToTrace(holding references: [Reference]) -> [Range<UInt64>] {
        let traced = references.filter { reference in
            let rows = context.watched.seeds[reference.target]?.rows.map { row in table.rows[row] } ?? []
            return rows.contains { row in row.extent == .arguments && !row.excepts(name(ofFunctionHolding: reference)) }
        }
        // A small function that calls the API is traced by itself. One that only loads a name leaves the call to others.
        let loading = context.references.functions(holding: traced.filter { reference in reference.kind != .call })
        let calling = context.references.functions(holding: traced.filter { reference in reference.kind == .call }) {
            _ in false
        }
        return (loading + calling).uniqued().sorted(by: \.lowerBound)
    }

    private func name(ofFunctionHolding reference: Reference) -> String? {
        context.tracer.functions.function(containing: reference.site).flatMap { function in
            image.name(ofFunctionAt: function.lowerBound)
        }
    }

    private func calls(in tree: SinkTree<[Argument]>) -> FunctionCalls {
        let api = table.rows[tree.sink].api
        let name = tree.hits[0].event.name
        return FunctionCalls(
            api: api, name: name.isEmpty ? api.name : name.readableName,
            function: image.name(ofFunctionAt: tree.function.lowerBound), functionStart: tree.function.lowerBound,
            invocations: tree.hits.map { hit in
                Invocation(
                    site: hit.site, address: hit.address, arguments: hit.event.payload,
                    isConditional: hit.isConditional,
                    isOverwritten: hit.isOverwritten, dependsOnCallers: hit.dependsOnCallers)
            },
            isAlwaysCalled: tree.hits.contains(where: \.isAlwaysReached), callers: tree.callers.map(calls),
            hasUnknownCallers: tree.hasUnknownCallers)
    }

    /// A function that names an API, and whose trace did not reach a call of it, counts as a call with unknown arguments.
    /// It may pass the API on as a pointer, or call it in code that the tracer could not reach.
    private func untracedCalls(at references: [Reference], after search: SinkSearch<CallSinks>) -> [FunctionCalls] {
        struct Use: Hashable {
            let row: Int
            let name: Bytes
            /// A function's start, or a call's address.
            let place: UInt64
        }
        var seen: Set<Use> = []
        var seenSites: Set<Use> = []
        for (start, trace) in search.traces {
            for hit in trace.hits { seenSites.insert(Use(row: hit.event.sink, name: hit.event.name, place: hit.site)) }
            for hit in trace.hits.uniqued(by: { hit in Use(row: hit.event.sink, name: hit.event.name, place: 0) }) {
                for function in trace.entered.union([start]) {
                    seen.insert(Use(row: hit.event.sink, name: hit.event.name, place: function))
                }
            }
        }

        var found: [FunctionCalls] = []
        var listed: Set<Use> = []
        for reference in references {
            guard let seed = context.watched.seeds[reference.target], seed.showsUse,
                let function = context.tracer.functions.function(containing: reference.site)
            else { continue }
            let trace = search.traces[function.lowerBound]
            if trace?.isComplete == true, trace?.keysRead.contains(seed.name) == true {
                // A look-up sets nothing, and accounts for the key's import.
                found.append(calls(to: .dictionaryEntry, named: seed.name, in: function, invocations: []))
                continue
            }
            let mayHideCalls = reference.kind == .call && (trace?.isComplete != true || trace?.hasLostPath == true)
            for row in seed.rows where table.rows[row].api.signature.isUnconditional {
                let use = Use(row: row, name: seed.name, place: function.lowerBound)
                let isHidden =
                    mayHideCalls && !seenSites.contains(Use(row: row, name: seed.name, place: reference.site))
                guard !seen.contains(use) || isHidden, listed.insert(use).inserted else { continue }
                found += places(leadingTo: reference, in: function).map { site, function in
                    unknownCall(to: table.rows[row].api, named: seed.name, at: site, in: function)
                }
            }
        }
        // Swift can build a constant dictionary at compile time, so that no instruction names its keys.
        let named = Set(references.compactMap { reference in context.watched.seeds[reference.target]?.name })
        for (address, seed) in context.watched.literalKeys.sorted(by: \.key) where !named.contains(seed.name) {
            found.append(unknownCall(to: .dictionaryEntry, named: seed.name, at: address, in: address..<address))
        }
        return found
    }

    /// The reference itself, or the calls of the outlined piece that holds it.
    private func places(leadingTo reference: Reference, in function: Range<UInt64>) -> [(UInt64, Range<UInt64>)] {
        guard context.callers.isOutlined(function) else { return [(reference.site, function)] }
        return context.references.references(to: [function.lowerBound]).compactMap { call in
            context.tracer.functions.function(containing: call.site).map { caller in (call.site, caller) }
        }
    }

    private func unknownCall(to api: API, named name: Bytes, at site: UInt64, in function: Range<UInt64>)
        -> FunctionCalls
    {
        let arguments = api.signature.parameters.map { parameter -> Argument in
            [api == .dictionaryEntry && parameter.name == "key" ? .symbol(name.text) : .unknown]
        }
        let invocation = Invocation(
            site: site, address: site, arguments: arguments, isConditional: true, isOverwritten: false,
            dependsOnCallers: false)
        return calls(to: api, named: name, in: function, invocations: [invocation])
    }

    private func calls(to api: API, named name: Bytes, in function: Range<UInt64>, invocations: [Invocation])
        -> FunctionCalls
    {
        FunctionCalls(
            api: api, name: name.readableName, function: image.name(ofFunctionAt: function.lowerBound),
            functionStart: function.lowerBound, invocations: invocations, isAlwaysCalled: false, callers: [],
            hasUnknownCallers: false)
    }
}

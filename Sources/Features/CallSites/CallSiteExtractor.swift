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
        let activeRows = watched.seeds.values.flatMap(\.rows).uniqued().map { row in table.rows[row] }
        let parts = (table[.string]?.keys ?? []).map { part in Bytes(part.utf8) }
        let literals = code.image.cStrings(
            containingAnyOf: (parts + activeRows.flatMap { row in row.api.vicinity?.strings ?? [] }).uniqued())
        let methods = implementations(in: code, for: table)
        guard !watched.seeds.isEmpty || !literals.isEmpty || !methods.isEmpty else { return [] }

        let context = try code.context(watching: watched)
        let extractor = CallSiteExtractor(table: table, context: context)
        let strings = StringUses(of: literals, in: context)
        let references = context.references.confirmedReferences(to: Set(watched.seeds.keys))
        let search = SinkSearch(for: CallSinks(watched: watched, reader: context.reader), in: context)
        search.run(from: extractor.functionsToTrace(holding: references, VicinityIndex(in: context, strings: strings)))
        code.noteUnfollowed(in: search)

        let traced = search.trees(isOutlined: context.callers.isOutlined).map(extractor.calls)
        let untraced = extractor.untracedCalls(at: references, after: search)
        let used = strings.all.filter { use in use.text.containsIgnoringCase(anyOf: parts) }.map(extractor.calls)
        return (traced + untraced + used + methods.map(extractor.calls)).map(extractor.addingContext)
    }

    private static func implementations(in code: CodeImage, for table: QueryTable) -> [ObjectiveCMetadata.Method] {
        func isWanted(_ selector: Bytes) -> Bool { !table.methods.rows(matching: selector).isEmpty }
        guard code.symbols.images.lazy.flatMap(\.names).contains(where: { name in isWanted(name.bytes) }) else {
            return []
        }
        return code.image.classes.metadata.methods.filter { method in isWanted(method.selector) }
    }

    private func functionsToTrace(holding references: [Reference], _ vicinities: VicinityIndex) -> [Range<UInt64>] {
        var functions: [Range<UInt64>] = []
        for alike in references.grouped(by: \.target) {
            let rows = (context.watched.seeds[alike.key]?.rows ?? []).map { row in table.rows[row] }
                .filter { row in row.extent == .arguments }
            let traced = alike.members.filter { reference in
                rows.contains { row in !row.excepts(name(ofFunctionHolding: reference)) }
            }
            // A small function that calls the API is traced by itself. One that only loads a name leaves the call to
            // its callers.
            let loading = context.references.functions(holding: traced.filter { reference in reference.kind != .call })
            let calling = context.references.functions(holding: traced.filter { reference in reference.kind == .call })
            {
                helper in rows.contains { row in row.api.vicinity != nil } && context.callers.isOutlined(helper)
            }
            functions += (loading + calling).filter { function in
                rows.contains { row in vicinities.admits(row.api, in: function) }
            }
        }
        return functions.uniqued().sorted(by: \.lowerBound)
    }

    private func addingContext(to calls: FunctionCalls) -> FunctionCalls {
        guard let row = table[calls.api], table.isOfInterest(calls),
            let function = context.tracer.functions.function(containing: calls.functionStart)
        else { return calls }
        var calls = calls
        calls.callers = calls.callers.map(addingContext)
        if row.queries.contains(where: \.wantsAncestors) { calls.ancestors = context.callers.ancestors(of: function) }
        calls.isUnused = context.callers.isUnused(calls.functionStart)
        return calls
    }

    private func calls(of use: StringUses.Use) -> FunctionCalls {
        let invocation = Invocation(at: use.site, arguments: [[.text(use.text, isWhole: true)]])
        return calls(to: .string, named: .empty, in: use.function ?? use.site..<use.site, invocations: [invocation])
    }

    private func calls(of method: ObjectiveCMetadata.Method) -> FunctionCalls {
        let start = method.implementation
        return calls(
            to: .method, named: method.selector, in: start..<start, invocations: [Invocation(at: start, arguments: [])])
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
            for row in seed.rows where table.rows[row].api.isUnconditional {
                let use = Use(row: row, name: seed.name, place: function.lowerBound)
                let isHidden =
                    mayHideCalls && !seenSites.contains(Use(row: row, name: seed.name, place: reference.site))
                guard !seen.contains(use) || isHidden, listed.insert(use).inserted else { continue }
                found += context.callers.places(leadingTo: reference.site, in: function).map { site, function in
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

    private func unknownCall(to api: API, named name: Bytes, at site: UInt64, in function: Range<UInt64>)
        -> FunctionCalls
    {
        let arguments = api.signature.parameters.map { parameter -> Argument in
            [api == .dictionaryEntry && parameter.name == "key" ? .symbol(name.text) : .unknown]
        }
        return calls(to: api, named: name, in: function, invocations: [Invocation(at: site, arguments: arguments)])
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

extension Invocation {
    /// For a place that was not traced.
    fileprivate init(at site: UInt64, arguments: [Argument]) {
        self.init(
            site: site, address: site, arguments: arguments, isConditional: true, isOverwritten: false,
            dependsOnCallers: false)
    }
}

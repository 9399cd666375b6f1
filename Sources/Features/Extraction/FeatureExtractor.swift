import Bundles
import CallSites
import Components
import RuleEngine
import Strings
import Support
import Symbols

/// Extracts the strings, the symbols and the call sites that the analyses of one run ask for. It knows no rule.
package final class FeatureExtractor: Sendable {
    let request: FeatureRequest
    let queries: QueryTable
    private let consumers: [any FeatureConsumer]
    private let names: NameFilter

    package init(for analyses: [any Analysis], adding extra: FeatureRequest) {
        consumers = analyses.compactMap { analysis in analysis as? any FeatureConsumer }
        request = FeatureRequest(joining: consumers.map(\.request) + [extra])
        queries = QueryTable(request.calls)
        let ofCalls = queries.names
        names = NameFilter(symbols: request.symbols + ofCalls.symbols, selectors: request.selectors + ofCalls.selectors)
    }

    /// It must read each file before the readers of the analyses do.
    package func reader(for bundles: [AppBundle], budgets: InputBudgets) -> any FileReader {
        let watchList = WatchList(consumers.flatMap { consumer in bundles.flatMap(consumer.watchedHosts) })
        let strings = StringReader(watchList: watchList, names: names, budgets: budgets)
        guard !queries.isEmpty || request.wantsStringsInCode || request.wantsSDKs else { return strings }

        return CodeReader(extractor: self, strings: strings, budget: budgets[CodeReader.limitForInput])
    }

    /// Records whose each bundle's code is, which of it was not followed, and which is in a language that is not read.
    package func conclude(_ inspection: inout Inspection) {
        for index in inspection.bundles.indices {
            inspection.bundles[index].noteOwnership()
            let bundle = inspection.bundles[index]
            inspection.bundles[index].coverage.unreadCode = Runtime.unreadCode(in: bundle)
            inspection.bundles[index].coverage.unfollowedCode = bundle.executables(includingLinked: true).compactMap {
                file, _ in
                let calls = bundle.calls(in: file)
                return calls?.gap.map { gap in
                    .init(file: file.name, reason: gap, functions: calls?.unfollowedFunctions ?? [])
                }
            }
        }
    }
}

extension AppBundle {
    /// Nil if no calls were asked for.
    package func calls(in file: BundleFile) -> FileCalls? {
        var calls = file.facts[FileCalls.self]
        // A dump that only claims to be decrypted has tables that can be read, and code that cannot.
        if coverage.gaps.contains(where: { gap in gap.reason == .encrypted && gap.file == file.name }) {
            calls?.gap = .encrypted
        }
        return calls
    }
}

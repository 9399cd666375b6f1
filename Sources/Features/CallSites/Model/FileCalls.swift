import Bundles
import CallTracing
import CheckedBytes
import LoadedCode
import Support
import Symbols

/// The call sites of one executable.
package struct FileCalls: Sendable {
    /// An import or a selector of an API, which the code may call in a place that was not found.
    package struct UnexplainedName: Sendable {
        package let api: API
        package let name: CodeName
    }

    /// Without those that every query rules out.
    package private(set) var calls: [FunctionCalls] = []
    /// With those that callers see.
    package private(set) var invocationCount = 0
    /// Why some of the code, or all of it, was not followed.
    package var gap: Coverage.UnfollowedCode.Reason?
    /// The functions that were too large to follow, by name or by address, if they are the only gap.
    package var unfollowedFunctions: [String] = []
    /// All the names that the queries ask about, whether or not a call was found.
    private var names: [UnexplainedName] = []
    /// Those of them of which the code makes no use, or whose uses were found.
    private var explained: Set<CodeName> = []

    package init(of symbols: FileSymbols, for table: QueryTable) {
        for name in symbols.images.flatMap(\.names).uniqued() where name.kind != .defined {
            let rows =
                name.kind == .selector
                ? table.selectors.rows(matching: name.bytes)
                : table.functions.rows(matching: name.bytes) + table.entryKeys.rows(matching: name.bytes)
            for row in rows.uniqued().map({ index in table.rows[index] }) where row.extent > .origin {
                guard row.api.isUnconditional, row.applies(to: name.bytes, in: symbols) else { continue }
                names.append(UnexplainedName(api: row.api, name: name))
            }
        }
    }

    /// Where there is a gap, any name may have further calls.
    package var unexplainedNames: [UnexplainedName] {
        names.filter { each in gap != nil || !explained.contains(each.name) }
    }

    /// Adds the calls of one slice.
    package mutating func add(_ found: [FunctionCalls], for table: QueryTable, in image: LoadedImage) {
        let kept = found.filter(table.isOfInterest)
        calls += kept
        invocationCount += kept.flatMap(\.flattened).reduce(0) { count, each in count + each.invocations.count }
        let called = Set(found.map(\.name))
        var silentSelectors: [CodeName] = []
        for name in names.map(\.name) {
            if called.contains(name.bytes.readableName) {
                explained.insert(name)
            } else if name.kind == .selector {
                silentSelectors.append(name)
            }
        }
        guard !silentSelectors.isEmpty else { return }

        // An image also has the names of the methods that it only implements, or that a protocol only declares.
        var referenced: Set<Bytes> = []
        var hasReferences = false
        let wanted = Set(silentSelectors.map(\.bytes))
        image.forEachSelectorSlot { _, selector in
            hasReferences = true
            if wanted.contains(selector) { referenced.insert(selector) }
        }
        explained.formUnion(
            silentSelectors.filter { name in
                (hasReferences && !referenced.contains(name.bytes)) || image.classes.implements(name.bytes)
            })
    }
}

import CheckedBytes
import Support
import Symbols

/// The queries of one run, indexed by the names that code uses.
package struct QueryTable: Sendable {
    /// All the queries about one API.
    struct Row: Sendable {
        let api: API
        let queries: [CallQuery]
        let extent: CallQuery.Extent
        /// Whether a query asks for the arguments behind its results.
        let isOrigin: Bool

        var keys: [String] { queries.flatMap(\.keys).uniqued() }

        func excepts(_ function: @autoclosure () -> String?) -> Bool {
            queries.allSatisfy { query in
                query.exceptedFunctions.contains { pattern in function()?.matches(wildcards: pattern) == true }
            }
        }

        func applies(to name: Bytes, in symbols: FileSymbols) -> Bool {
            !api.excludes(name) && queries.contains { query in query.appliesTo(symbols) }
        }
    }

    let rows: [Row]
    /// The rows of the APIs that are named by a Swift path, such as `URL.init`.
    private(set) var swiftPaths: [Int] = []
    private var indexByAPI: [API: Int] = [:]
    private(set) var functions = NameTable<Int>()
    private(set) var selectors = NameTable<Int>()
    private(set) var classes = NameTable<Int>()
    private(set) var metadataAccessors = NameTable<Int>()
    /// The keys of the dictionary entries of interest.
    private(set) var entryKeys = NameTable<Int>()
    /// The selectors whose implementations are of interest.
    private(set) var methods = NameTable<Int>()
    /// The keys by which key-value coding reaches a setter.
    private(set) var propertyKeys = NameTable<Int>()

    package init(_ queries: [CallQuery]) {
        rows = queries.grouped(by: \.api).map { group in
            Row(
                api: group.key, queries: group.members, extent: group.members.map(\.extent).max() ?? .origin,
                isOrigin: group.members.contains { query in query.extent == .origin })
        }
        for (index, row) in rows.enumerated() {
            indexByAPI[row.api] = index
            if row.api.hasSwiftPath { swiftPaths.append(index) }
            for name in row.api.functions { functions.add(name, row: index) }
            for name in row.api.selectors { selectors.add(name, row: index) }
            for name in row.api.classes { classes.add(name, row: index) }
            for name in row.api.metadataAccessors { metadataAccessors.add(name, row: index) }
            for key in row.keys where row.api == .dictionaryEntry { entryKeys.add(key, row: index) }
            for key in row.keys where row.api == .method { methods.add(key, row: index) }
            guard row.extent == .arguments, row.api.signature.settingKeys == [0],
                row.api.signature.parameters.count == 2
            else { continue }
            for selector in row.api.selectors where selector.hasPrefix("set") && selector.hasSuffix(":") {
                let property = String(selector.dropFirst("set".count).dropLast())
                let lowercased = property.prefix(1).lowercased() + property.dropFirst()
                for key in [property, lowercased, "_" + lowercased].uniqued() {
                    propertyKeys.add(key, row: index)
                }
            }
        }
    }

    package var isEmpty: Bool { rows.isEmpty }

    /// The symbols and the selectors that the file's `FileSymbols` must keep.
    package var names: (symbols: [String], selectors: [String]) {
        (
            rows.flatMap(\.api.functions) + (self[.dictionaryEntry]?.keys ?? []),
            rows.flatMap(\.api.selectors) + (self[.method]?.keys ?? [])
        )
    }

    subscript(api: API) -> Row? { indexByAPI[api].map { index in rows[index] } }

    /// Whether some query does not rule out one of the calls.
    func isOfInterest(_ calls: FunctionCalls) -> Bool {
        let queries = self[calls.api]?.queries ?? []
        return calls.invocations.contains { invocation in
            queries.contains { query in query.extent > .origin && query.test(invocation.arguments) != .no }
        }
    }

    /// The rows of the setters that a key, or the last part of a key path, names.
    func setters(forKey path: Bytes) -> [Int] {
        propertyKeys.rows(matching: path.slice(from: (path.lastIndex(of: ".") ?? -1) + 1))
    }
}

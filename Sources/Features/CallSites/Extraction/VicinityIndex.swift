import CallTracing
import CheckedBytes
import LoadedCode
import Support

/// Tells whether a function lies in the vicinity to which an API is restricted.
final class VicinityIndex {
    private static let instructionsPerStep = 4

    private let context: ImageContext
    private let strings: StringUses
    private var functionsByAPI: [API: Set<UInt64>] = [:]
    private var functionsByCalls: [[String]: [UInt64]] = [:]
    private var immediatesByFunction: [UInt64: Bytes] = [:]

    /// The strings of each vicinity must be among `strings`.
    init(in context: ImageContext, strings: StringUses) {
        self.context = context
        self.strings = strings
    }

    func admits(_ api: API, in function: Range<UInt64>) -> Bool {
        guard let vicinity = api.vicinity else { return true }
        if functions(near: api, vicinity).contains(function.lowerBound) { return true }
        return context.image.hasSwift && !vicinity.strings.isEmpty
            && immediates(of: function).containsIgnoringCase(anyOf: vicinity.strings)
    }

    private func functions(near api: API, _ vicinity: Vicinity) -> Set<UInt64> {
        if let known = functionsByAPI[api] { return known }
        let users = strings.all.filter { use in use.text.containsIgnoringCase(anyOf: vicinity.strings) }
        let all = Set(users.compactMap(\.function?.lowerBound) + functions(calling: vicinity.calls))
        functionsByAPI[api] = all
        return all
    }

    private func functions(calling names: [String]) -> [UInt64] {
        if let known = functionsByCalls[names] { return known }
        var table = NameTable<Void>()
        for name in names { table.add(name, row: ()) }
        let slots = context.image.importSlots(matching: table) + context.image.selectorSlots(matching: table)
        let references = context.references.references(to: Set(slots.map(\.address)))
        functionsByCalls[names] = context.references.functions(holding: references).map(\.lowerBound)
        return functionsByCalls[names] ?? []
    }

    private func immediates(of function: Range<UInt64>) -> Bytes {
        if let known = immediatesByFunction[function.lowerBound] { return known }
        let isAffordable = context.image.work.spend(
            function.count / MemoryLayout<UInt32>.size / Self.instructionsPerStep)
        let bytes = isAffordable ? context.image.code(of: function).immediateBytes : .empty
        immediatesByFunction[function.lowerBound] = bytes
        return bytes
    }
}

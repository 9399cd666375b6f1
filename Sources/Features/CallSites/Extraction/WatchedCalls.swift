import CallTracing
import CheckedBytes
import LoadedCode
import Support
import Symbols

/// Says which rows of a `QueryTable` the calls of one image belong to.
final class WatchedCalls {
    /// An address that code names, and that makes its function worth tracing.
    struct Seed {
        let rows: [Int]
        let name: Bytes
        /// Whether a function that names it surely uses the API. A short string may serve anything.
        let showsUse: Bool
    }

    /// What the queries of one row make of a call's arguments.
    struct Interest {
        var mayMatch = false
        /// The indexes of the arguments that are worth following further.
        var openArguments: [Int] = []
    }

    private struct InterestKey: Hashable {
        let row: Int
        let arguments: [Argument]
    }

    let table: QueryTable
    private(set) var seeds: [UInt64: Seed] = [:]
    /// The image's own functions and classes that a query names, such as those of a library that is linked statically.
    private(set) var ownFunctions: [UInt64: Seed] = [:]
    private(set) var ownClasses: [UInt64: Seed] = [:]
    /// The distinctive keys that the image has as strings, by their addresses.
    private(set) var literalKeys: [UInt64: Seed] = [:]

    private let image: LoadedImage
    private let symbols: FileSymbols
    private var functions: NameTable<Int>
    /// A trace meets the same call on many paths, and a test may run regular expressions.
    private var interests: [InterestKey: Interest] = [:]
    private var rowsByCallee: [Call.Callee: [Int]] = [:]

    init(_ table: QueryTable, in image: LoadedImage, symbols: FileSymbols) {
        self.table = table
        self.image = image
        self.symbols = symbols
        functions = table.functions
        let mayDefineFunctions = symbols.images.lazy.flatMap(\.names).contains { name in
            name.kind == .defined && !table.functions.rows(matching: name.bytes).isEmpty
        }
        let paths = table.swiftPaths
        if !paths.isEmpty { addSwiftFunctions(withPathsOf: paths) }
        if mayDefineFunctions || !paths.isEmpty {
            image.symbols.forEach(mayMatch: functions.patterns) { name, address in
                let rows = functions.rows(matching: name)
                guard !rows.isEmpty, image.holdsCode(at: address) else { return }
                ownFunctions[address] = Seed(rows: rows, name: name, showsUse: true)
            }
        }
        if !table.classes.isEmpty {
            ObjectiveCMetadata.forEachClass(in: image) { name, address in
                let rows = table.classes.rows(matching: name)
                if !rows.isEmpty { ownClasses[address] = Seed(rows: rows, name: name, showsUse: false) }
            }
        }
    }

    func findSeeds() {
        for (address, seed) in [ownFunctions, ownClasses].joined() { addSeed(seed, at: address) }
        let used = image.importSlots(matching: functions) + image.importSlots(matching: table.entryKeys)
        for slot in used + image.selectorSlots(matching: table.selectors) {
            addSeed(Seed(rows: slot.rows, name: slot.name, showsUse: true), at: slot.address)
        }
        for slot in image.importSlots(matching: table.metadataAccessors) {
            addSeed(Seed(rows: slot.rows, name: slot.name, showsUse: false), at: slot.address)
        }
        addSeedsOfStrings()
    }

    func rows(of call: Call) -> [Int] {
        if let known = rowsByCallee[call.callee] { return known }
        let rows: [Int] =
            switch call.callee {
            case .imported: functions.rows(matching: call.name)
            case .message: table.selectors.rows(matching: call.name)
            case .local(let address): ownFunctions[address]?.rows ?? []
            case .indirect: []
            }
        let active = activeRows(among: rows, named: name(of: call))
        rowsByCallee[call.callee] = active
        return active
    }

    func interest(in arguments: [Argument], ofRow row: Int) -> Interest {
        let key = InterestKey(row: row, arguments: arguments)
        if let known = interests[key] { return known }
        var interest = Interest()
        for query in table.rows[row].queries where query.extent == .arguments {
            let outcomes = query.test(arguments)
            if outcomes.contains(.yes) { interest.mayMatch = true }
            if outcomes.contains(.unknown) { interest.openArguments += query.wanted ?? Array(arguments.indices) }
        }
        interests[key] = interest
        return interest
    }

    func name(of call: Call) -> Bytes {
        guard case .local(let address) = call.callee else { return call.name }
        return ownFunctions[address]?.name ?? .empty
    }

    private func activeRows(among rows: [Int], named name: Bytes) -> [Int] {
        rows.filter { row in table.rows[row].applies(to: name, in: symbols) }.uniqued()
    }

    private func addSeed(_ seed: Seed, at address: UInt64) {
        if let seed = active(seed) { seeds[address] = seed }
    }

    /// With only the rows that apply to this image. Nil if none does.
    private func active(_ seed: Seed) -> Seed? {
        let rows = activeRows(among: seed.rows, named: seed.name).filter { row in table.rows[row].extent > .origin }
        return rows.isEmpty ? nil : Seed(rows: rows, name: seed.name, showsUse: seed.showsUse)
    }

    /// A key may be written as a string, for a dictionary or for key-value coding, and so may a selector.
    private func addSeedsOfStrings() {
        let hasObjects = ["__cfstring", "__objc_selrefs"].contains { name in !image.space.regions(named: name).isEmpty }
        guard hasObjects || image.hasSwift else { return }
        let strings = image.cStrings { text in seed(ofString: text) != nil }
        var seedByString: [UInt64: Seed] = [:]
        for alike in strings.sorted().grouped(by: { address in image.space.cString(at: address) ?? .empty }) {
            guard let seed = seed(ofString: alike.key) else { continue }
            if seed.showsUse, !table.entryKeys.rows(matching: alike.key).isEmpty { literalKeys[alike.first] = seed }
            for address in alike.members { seedByString[address] = active(seed) }
        }
        // This reads all the image's data, so it is done once for all the strings.
        for (address, string) in image.addresses(leadingTo: Set(seedByString.keys)) where seeds[address] == nil {
            seeds[address] = seedByString[string]
        }
    }

    private func seed(ofString text: Bytes) -> Seed? {
        let keys = table.entryKeys.rows(matching: text)
        guard keys.isEmpty else { return Seed(rows: keys, name: text, showsUse: text.isDistinctive) }
        if text.isDistinctive, text.ends(with: ":"), case let rows = table.selectors.rows(matching: text), !rows.isEmpty
        {
            return Seed(rows: rows, name: text, showsUse: true)
        }
        let setters = table.setters(forKey: text)
        return setters.first.map { row in
            Seed(rows: setters, name: Bytes(table.rows[row].api.name.utf8), showsUse: text.isDistinctive)
        }
    }

    /// A path such as `URL.init` matches each Swift function whose demangled name ends with it.
    private func addSwiftFunctions(withPathsOf rows: [Int]) {
        func add(_ symbol: Bytes) {
            guard image.work.spend(symbol.count), let path = SwiftName.readable(symbol), !path.hasPrefix("closure")
            else { return }
            for row in rows where ("." + path).hasSuffix("." + table.rows[row].api.name) {
                functions.add(symbol.text, row: row)
            }
        }
        image.imports.forEach(add)
        image.symbols.forEach { name, address in
            if image.holdsCode(at: address) { add(name) }
        }
    }
}

extension Bytes {
    /// Whether a name is long enough that no other API is likely to have it.
    var isDistinctive: Bool { count >= 16 }
}

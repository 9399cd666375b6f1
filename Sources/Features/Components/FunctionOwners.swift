import Bundles
import CheckedBytes
import LoadedCode
import Support

/// Works out which SDK each function of an image belongs to.
///
/// A function belongs to its Objective-C class, its Swift module or its C prefix. The linker keeps each object file
/// together, so any other function takes the owner of the known functions on both sides of it, if they agree.
final class FunctionOwners {
    /// A function whose name decides its owner.
    private struct Anchor {
        let address: UInt64
        /// Nil for the app's own code.
        let sdk: SDK?
    }

    private let image: LoadedImage
    private let linked: LinkedSDKs
    private var classPrefixes = NameTable<(sdk: SDK, length: Int)>()
    private var functionPrefixes = NameTable<SDK>()
    private var anchors: [Anchor] = []

    init(in image: LoadedImage, types: [SwiftType], of linked: LinkedSDKs) {
        self.image = image
        self.linked = linked
        for sdk in linked.sdks.values.sorted(by: \.name) {
            for prefix in sdk.classPrefixes { classPrefixes.add(prefix.text + "*", row: (sdk, prefix.count)) }
            for prefix in sdk.functionPrefixes {
                functionPrefixes.add(prefix.text + "*", row: sdk)
                // A C++ method that is `const` has a K before its namespace.
                if prefix.starts(with: "_ZN") { functionPrefixes.add("_ZNK\(prefix.slice(from: 3).text)*", row: sdk) }
            }
        }
        addMethods()
        for type in types {
            if let address = type.accessor {
                anchors.append(Anchor(address: address, sdk: linked.modules[type.module]))
            }
        }
        addSymbols(ofModules: Set(types.map(\.module)).union(linked.modules.keys))
    }

    var spans: [Ownership.Span] {
        guard let functions = try? image.readFunctions() else { return [] }
        let sorted = anchors.sorted { left, right in left.address < right.address }
        // The linker may fold identical functions of several owners into one, which then says nothing.
        let shared = Set(
            zip(sorted, sorted.dropFirst()).filter { $0.address == $1.address && $0.sdk !== $1.sdk }.map(\.0.address))
        var spans: [Ownership.Span] = []
        var rest = sorted.filter { anchor in !shared.contains(anchor.address) }[...]
        while let first = rest.first {
            let run = rest.prefix { anchor in anchor.sdk === first.sdk }
            rest = rest.dropFirst(run.count)
            guard let sdk = first.sdk, let last = functions.function(containing: run[run.endIndex - 1].address) else {
                continue
            }
            let end = min(last.upperBound, rest.first?.address ?? .max)
            if first.address < end { spans.append(Ownership.Span(first.address..<end, sdk: sdk.name)) }
        }
        return spans
    }

    private func addMethods() {
        let metadata = image.classes.metadata
        let ownersOfClasses = metadata.classes.map { each in owner(ofClassNamed: each.name) }
        for method in metadata.methods {
            if let category = method.category {
                // Anyone may extend any class, so only the category's own name tells. Swift names it after the module.
                let module = category.slice(to: (category.lastIndex { byte in !byte.isDigit } ?? -1) + 1)
                guard let sdk = linked.modules[module] ?? owner(byPrefixOf: category) else { continue }
                anchors.append(Anchor(address: method.implementation, sdk: sdk))
            } else if let index = method.owner {
                anchors.append(Anchor(address: method.implementation, sdk: ownersOfClasses[index]))
            }
        }
    }

    private func addSymbols(ofModules modules: Set<Bytes>) {
        guard !modules.isEmpty || !functionPrefixes.isEmpty else { return }
        var found: [Anchor] = []
        let functionPrefixes = functionPrefixes
        image.symbols.forEach(mayMatch: modules.isEmpty ? functionPrefixes.patterns : nil) { name, address in
            if let module = SwiftName.module(of: name) {
                if modules.contains(module) { found.append(Anchor(address: address, sdk: linked.modules[module])) }
            } else if let sdk = functionPrefixes.rows(matching: name).first {
                found.append(Anchor(address: address, sdk: sdk))
            }
        }
        anchors += found.filter { anchor in image.holdsCode(at: anchor.address) }
    }

    private func owner(ofClassNamed name: Bytes) -> SDK? {
        if let module = SwiftName.module(of: name) { return linked.modules[module] }
        return SDKCatalogue.builtIn.byClass[name] ?? owner(byPrefixOf: name)
    }

    /// The longest prefix that ends where a word does.
    private func owner(byPrefixOf written: Bytes) -> SDK? {
        let name = written.slice(from: written.firstIndex { byte in byte != "_" } ?? 0)
        let fitting = classPrefixes.rows(matching: name).filter { _, length in
            let next = name.byte(at: length)
            return next == 0 || next == "_" || next.isUppercase || name.byte(at: length - 1) == "_"
        }
        return fitting.max(by: \.length)?.sdk
    }
}

import CallTracing
import CheckedBytes
import LoadedCode
import Support

/// Finds the functions that may call a function: directly, through its selector, or by handing it on as a closure.
final class CallerFinder {
    struct Callers {
        var functions: [Range<UInt64>] = []
        /// Those among them that only send the method's selector, perhaps to another class.
        var senders: Set<UInt64> = []
        /// The addresses of the selector's name.
        var selectors: Set<UInt64> = []
        /// Whether it is only ever handed on, as a block, a closure or the continuation of an `async` function.
        var isClosure = false
    }

    private static let maxAncestors = 64
    private static let maxAncestorLevels = 3

    private let tracer: Tracer
    private let references: CrossReferences
    private var callersByStart: [UInt64: Callers] = [:]
    private var opennessByStart: [UInt64: Bool] = [:]

    private lazy var slotsBySelector: [Bytes: [UInt64]] = {
        var slots: [Bytes: [UInt64]] = [:]
        image.forEachSelectorSlot { address, selector in slots[selector, default: []].append(address) }
        return slots
    }()

    private var image: LoadedImage { tracer.image }

    init(tracer: Tracer, references: CrossReferences) {
        self.tracer = tracer
        self.references = references
    }

    func callers(of function: Range<UInt64>) -> Callers {
        if let known = callersByStart[function.lowerBound] { return known }
        let callers = findCallers(of: function)
        callersByStart[function.lowerBound] = callers
        return callers
    }

    /// The function's callers. Where one is only a closure, a thunk or nameless, its callers are included too.
    func ancestors(of function: Range<UInt64>) -> [FunctionCalls.Ancestor] {
        var found: [FunctionCalls.Ancestor] = []
        var seen: Set = [function]
        var pending = [function]
        for _ in 0..<Self.maxAncestorLevels {
            let next = pending.flatMap { callee in callers(of: callee).functions }
            pending = []
            for caller in next where found.count < Self.maxAncestors && seen.insert(caller).inserted {
                let name = image.name(ofFunctionAt: caller.lowerBound)
                found.append(FunctionCalls.Ancestor(name: name, start: caller.lowerBound))
                if name == nil || name?.hasPrefix("closure in ") == true || name?.hasPrefix("block in ") == true {
                    pending.append(caller)
                }
            }
        }
        return found
    }

    /// The system calls no class method of the app's, and no method that the app adds to a class of Foundation's.
    func isUnused(_ function: UInt64) -> Bool {
        guard !image.isLibrary, let method = image.classes.method(at: function),
            method.isClassMethod || method.owner == nil, !["load", "initialize"].contains(method.selector.text),
            slotsBySelector[method.selector] == nil
        else { return false }
        return tracer.functions.function(containing: function).map(callers)?.functions.isEmpty == true
    }

    /// Whether code that names the function nowhere can call it: from another image, or through a table.
    func isOpen(_ function: Range<UInt64>) -> Bool {
        let start = function.lowerBound
        if let known = opennessByStart[start] { return known }
        let isMethod = image.classes.method(at: start) != nil
        let isOpen =
            (image.isLibrary && (isMethod || image.symbols.isExported(start)))
            || (!isMethod && references.isInTable(start))
        opennessByStart[start] = isOpen
        return isOpen
    }

    /// A piece that the compiler outlined from its callers is no function of the source.
    func isOutlined(_ function: Range<UInt64>) -> Bool {
        guard function.count <= Tracer.helperSize, !image.code(of: function).hasFrame,
            image.name(ofFunctionAt: function.lowerBound) == nil
        else { return false }
        let callers = callers(of: function)
        return !callers.functions.isEmpty && !callers.isClosure
    }

    /// The instruction itself, or the calls of the outlined piece that holds it.
    func places(leadingTo site: UInt64, in function: Range<UInt64>) -> [(site: UInt64, function: Range<UInt64>)] {
        guard isOutlined(function) else { return [(site, function)] }
        return references.references(to: [function.lowerBound]).compactMap { call in
            tracer.functions.function(containing: call.site).map { caller in (call.site, caller) }
        }
    }

    private func findCallers(of function: Range<UInt64>) -> Callers {
        let start = function.lowerBound
        let method = image.classes.method(at: start)
        let slots = method.map { method in slotsBySelector[method.selector, default: []] } ?? []
        let pointers = image.code(of: function).isAsync ? references.asyncPointers(to: start) : []
        let all = references.references(to: Set([start] + slots + pointers)).filter { reference in
            !function.contains(reference.site)
        }
        let sends = all.filter { reference in slots.contains(reference.target) }
        let uses = all.filter { reference in !slots.contains(reference.target) }

        // A helper that only loads the selector or the address leaves the call to its own callers.
        let isFragment: (Range<UInt64>) -> Bool = { [image] helper in !image.code(of: helper).hasFrame }
        let senders = references.functions(holding: sends, andCallersOf: isFragment)
        let direct = references.functions(holding: uses.filter { use in use.kind == .call }) { _ in false }
        let takers = references.functions(holding: uses.filter { use in use.kind != .call }, andCallersOf: isFragment)
        return Callers(
            functions: (direct + takers + senders).uniqued(),
            senders: Set(senders.map(\.lowerBound)).subtracting(direct.map(\.lowerBound)),
            selectors: Set(slots.compactMap(image.pointer)),
            isClosure: !takers.isEmpty && direct.isEmpty && senders.isEmpty)
    }
}

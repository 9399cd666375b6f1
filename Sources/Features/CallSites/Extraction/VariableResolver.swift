import CallTracing
import CheckedBytes
import LoadedCode
import Support

/// Finds the globals and instance variables that only ever hold one value, by tracing every function that may write
/// to them. A variable that no code is seen to write is unknown, unless the file gives it a value other than zero.
final class VariableResolver {
    private static let maxWriters = 400
    private static let maxNesting = 3
    /// Blocks and outlined pieces follow the methods that they belong to.
    private static let maxFunctionsAfterMethod = 8
    /// A number from here on is taken for a pointer or a part of a string, whose zero only means "not set yet".
    private static let minPointer: UInt64 = 0x10000

    private unowned let context: ImageContext
    private var values: [Variable: Value?] = [:]
    private var nesting = 0

    private var tracer: Tracer { context.tracer }
    private var image: LoadedImage { context.image }

    init(in context: ImageContext) {
        self.context = context
    }

    func value(of variable: Variable) -> Value? {
        if let known = values[variable] { return known }
        guard nesting < Self.maxNesting else { return nil }
        // A variable that depends on itself is unknown.
        values[variable] = .some(nil)
        nesting += 1
        defer { nesting -= 1 }
        let value = resolve(variable)
        values[variable] = value
        return value
    }

    private func resolve(_ variable: Variable) -> Value? {
        let (writers, neighbours) = possibleWriters(of: variable)
        guard writers.count + neighbours.count <= Self.maxWriters else { return nil }
        let search = SinkSearch(
            for: StoreSinks(variable: variable, watched: context.watched, tracer: tracer), in: context)
        search.run(from: writers + neighbours)
        let isComplete = search.traces.values.allSatisfy { trace in
            trace.isComplete && (!trace.hasLostPath || neighbours.contains(trace.function))
        }
        guard isComplete, !image.work.isExceeded else { return nil }

        let trees = search.trees(isOutlined: context.callers.isOutlined)
        let stores = trees.flatMap(stores)
        var stored = Set(stores.map(\.value))
        let isInitialized = trees.contains { tree in isInitializer(tree.function, of: variable) }
        if case .global(let address, let size) = variable {
            guard isInitialized || !image.isLibrary || !image.symbols.isExported(address) else { return nil }
            if let initial = initialValue(at: address, size: size) { stored.insert(initial) }
        } else if !stores.contains(where: \.isCertain) {
            return nil
        }

        let others = stored.subtracting([.number(0)])
        guard others.count == 1, let value = others.first else { return stored == [.number(0)] ? .number(0) : nil }
        guard value.isConstant || value.object != nil else { return nil }
        // A number is also zero until it is written, unless that happens before any code can read it.
        let isPlainNumber =
            value.number.map { number in number < Self.minPointer && !tracer.isAddress(number) } ?? false
        return isPlainNumber && (stored.count > 1 || !(isInitialized || stores.isEmpty)) ? nil : value
    }

    /// Nil for zero. More than eight bytes are a static array.
    private func initialValue(at address: UInt64, size: Int) -> Value? {
        guard size > LoadedImage.pointerSize else {
            return tracer.initialValue(at: address, size: size).flatMap { value in value == .number(0) ? nil : value }
        }
        let bytes = image.space.bytes(from: address).slice(to: size)
        return bytes.contains { byte in byte != 0 } ? tracer.value(of: TracedText(bytes: bytes)) : nil
    }

    private func stores(in tree: SinkTree<StoreSinks.Store>) -> [StoreSinks.Store] {
        let own = tree.hits.filter { hit in !hit.dependsOnCallers }.map(\.event.payload)
        let isOpen = tree.hasUnknownCallers && !isUnusedSetter(tree.function)
        return own + tree.callers.flatMap(stores)
            + (isOpen ? [StoreSinks.Store(value: .unknown, isCertain: false)] : [])
    }

    /// The compiler writes a setter for each property, whether or not any code calls it.
    private func isUnusedSetter(_ function: Range<UInt64>) -> Bool {
        let callers = context.callers.callers(of: function)
        return image.classes.method(at: function.lowerBound)?.selector.starts(with: "set") == true
            && callers.functions.isEmpty && !context.callers.isOpen(function)
    }

    private func isInitializer(_ function: Range<UInt64>, of variable: Variable) -> Bool {
        guard case .instanceVariable(let index, _, _) = variable else {
            let callers = context.callers.callers(of: function).functions
            return ([function] + callers).contains { candidate in tracer.onceInitializers.contains(candidate.lowerBound)
            }
        }
        // Swift makes every initialiser write every stored property.
        let owner = image.classes.metadata.classes[image.classes.metadata.variables[index].owner]
        return owner.name.starts(with: "_Tt")
            || image.classes.method(at: function.lowerBound)?.selector.starts(with: "init") == true
    }

    /// `neighbours` only have the address of something shortly before the variable.
    private func possibleWriters(of variable: Variable) -> (writers: [Range<UInt64>], neighbours: [Range<UInt64>]) {
        switch variable {
        case .global(let address, let size):
            let addresses = address..<address + UInt64(size)
            let references = context.references.references(near: addresses).filter { reference in
                switch reference.kind {
                case .store: reference.target + 16 > address
                case .address: reference.target >= address || mayWrite(addresses, from: reference)
                case .load, .call: false
                }
            }
            let own = references.filter { reference in reference.kind == .store || reference.target >= address }
            let writers = context.references.functions(holding: own)
            return (
                writers,
                context.references.functions(holding: references).filter { function in !writers.contains(function) }
            )
        case .instanceVariable(let index, _, _):
            let field = image.classes.metadata.variables[index]
            let users = context.references.functions(holding: context.references.references(to: [field.offsetAddress]))
            let methods = image.classes.hasStaticLayout(field.owner) ? functions(ofClass: field.owner) : []
            return ((users + methods).uniqued(), [])
        }
    }

    /// Whether code that has the address of a neighbour may reach the variable from there.
    private func mayWrite(_ addresses: Range<UInt64>, from reference: Reference) -> Bool {
        guard let function = tracer.functions.function(containing: reference.site), image.work.spend(function.count / 8)
        else { return true }
        let offsets = addresses.lowerBound - reference.target..<addresses.upperBound - reference.target
        return image.code(of: function).mayWrite(offsets: offsets)
    }

    /// The instance methods of the class and of its subclasses, and the functions without a method that follow them.
    private func functions(ofClass owner: Int) -> [Range<UInt64>] {
        guard image.work.spend(image.classes.metadata.methods.count / 4) else { return [] }
        return image.classes.metadata.methods.flatMap { method -> [Range<UInt64>] in
            guard let own = method.owner, image.classes.inherits(own, from: owner),
                let function = tracer.functions.function(containing: method.implementation)
            else { return [] }
            let following = sequence(first: function) { [tracer] previous in
                tracer.functions.function(containing: previous.upperBound)
            }
            return [function]
                + following.dropFirst().prefix(Self.maxFunctionsAfterMethod).prefix { [image] next in
                    image.classes.method(at: next.lowerBound) == nil
                }
        }
    }
}

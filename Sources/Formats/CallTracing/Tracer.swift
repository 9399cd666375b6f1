import ARM64
import CheckedBytes
import LoadedCode
import Support

/// An abstract interpreter for the functions of one arm64 image. It runs no code: it computes what it can, takes both
/// sides of each branch that it cannot decide, and tells an observer about each call.
package final class Tracer {
    package enum Mode {
        /// Each unknown value records its source, so that the observer can ask for callers, callees or variables.
        case values
        /// Cheaper and optimistic, for finding where strings go. A global keeps the string that it starts with, and
        /// lazy initialisers run on the spot.
        case strings
    }

    /// How much work one trace may take.
    package struct Limits {
        let steps: Int
        /// After this many steps, paths merge wherever they meet.
        let stepsWithSeparatePaths: Int

        package init(steps: Int = 1_500_000, stepsWithSeparatePaths: Int = 180_000) {
            self.steps = steps
            self.stepsWithSeparatePaths = stepsWithSeparatePaths
        }
    }

    /// Up to this many bytes, a function may be one that the compiler made: a getter, a thunk or an outlined piece.
    package static let helperSize = 48 * Instruction.size

    private static let parameterRegisters = Array(Machine.argumentRegisters) + [SwiftRegister.context]
    /// A continuation receives its callee's frame, whose first word leads to its own frame and so on.
    private static let callerFrameCount: UInt64 = 3

    package let image: LoadedImage
    package let functions: FunctionTable
    /// The short Swift strings that the traced code builds in registers.
    package internal(set) var smallStrings: Set<Bytes> = []
    /// The functions that traced code passed to `swift_once` or `dispatch_once`.
    package internal(set) var onceInitializers: Set<UInt64> = []

    private(set) var mode = Mode.values
    private(set) var knownVariables: [Variable: Value] = [:]
    var pool = ConstantPool()
    var objects = ObjectTable()
    var sets = ValueSets()
    /// The addresses of Swift's static objects, which are in writable memory and never change.
    var staticObjects: [Range<UInt64>] = []
    private(set) lazy var callees = CalleeIndex(of: image, functions: functions)

    /// It throws if the image does not say where its functions start.
    package init(image: LoadedImage) throws(InputError) {
        self.image = image
        functions = try image.readFunctions()
    }

    /// Traces a function from its start, with unknown parameters unless `prepare` sets them.
    /// `knownVariables` hold only one value each. A load from any other variable gives a symbol.
    /// It invalidates the abstract objects of the previous trace, unless they were kept.
    package func trace(
        _ function: Range<UInt64>, mode: Mode = .values, knownVariables: [Variable: Value] = [:],
        limits: Limits = Limits(), observer: any TraceObserver,
        prepare: (inout Machine) -> Void = { _ in }
    ) -> FlowGraph {
        self.mode = mode
        self.knownVariables = knownVariables
        objects.startTrace()
        var machine = entryState(of: function)
        prepare(&machine)
        return Exploration(tracer: self, observer: observer, limits: limits).run(from: machine)
    }

    /// Keeps the abstract objects of the latest trace valid, so that one of them can go in `knownVariables`.
    package func keepObjects() {
        objects.keepAll()
    }

    package subscript(object: AbstractObject.ID) -> AbstractObject { objects[object] }

    /// The possible values: the members of a join, or else the value itself.
    package func members(of value: Value) -> [Value] { sets.members(of: value) }

    /// The name of the import that the value is or holds.
    package func nameOfImport(behind value: Value) -> Bytes? {
        switch value {
        case .imported(let index), .contentOfImport(let index): image.imports[index]
        default: nil
        }
    }

    /// Whether the register still holds what the traced function received in it.
    package func isUntouchedParameter(_ register: Int, in machine: Machine) -> Bool {
        machine[x: register].object.map { object in objects.id(for: .parameter(UInt64(register))) == object } ?? false
    }

    /// Whether the number is an address of the image or of the constant pool.
    package func isAddress(_ number: UInt64) -> Bool {
        image.isMapped(number) || ConstantPool.addresses.contains(number)
    }

    /// The function that an address, or the `async` function pointer at that address, leads to.
    package func function(behind address: UInt64) -> UInt64? {
        functions.function(containing: address)?.lowerBound == address && image.holdsCode(at: address)
            ? address : image.asyncFunction(behindPointerAt: address)
    }

    func symbol(for key: ObjectTable.Key, isNonNull: Bool = false, making object: () -> AbstractObject) -> Value {
        let id = objects.id(for: key) ?? objects.add(object(), for: key)
        return .symbol(Value.Symbol(object: id, isNonNull: isNonNull))
    }

    func noteSmallString(_ first: Value, _ second: Value) {
        guard let second = second.number, SwiftString.isSecondWordOfSmall(second), let first = first.number,
            case .small(let bytes) = SwiftString(first, second)
        else { return }
        smallStrings.insert(bytes)
    }

    private func entryState(of function: Range<UInt64>) -> Machine {
        var machine = Machine(atStartOf: function)
        guard mode == .values else { return machine }
        for register in Self.parameterRegisters {
            machine[x: register] = symbol(for: .parameter(UInt64(register))) { .parameter }
        }
        if let method = image.classes.method(at: function.lowerBound) {
            machine[x: 0] = symbol(for: .parameter(.max), isNonNull: true) {
                .receiver(owner: method.owner, isClassObject: method.isClassMethod)
            }
        }
        if image.code(of: function).isAsync {
            machine[x: SwiftRegister.asyncContext] = .local(Memory.callerFramesStart)
            for index in 0..<Self.callerFrameCount {
                let frame = Memory.callerFramesStart + index * Memory.objectSize
                store(.local(frame + Memory.objectSize), at: .local(frame), in: &machine)
            }
        }
        return machine
    }
}

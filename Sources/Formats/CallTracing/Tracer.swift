import ARM64
import CheckedBytes
import LoadedCode
import MachOFormat
import Support

/// Follows values through the functions of one image, and tells a watcher of each call. It runs no code: it works
/// out what it can, and takes every branch that it cannot decide.
package final class Tracer {
    /// Up to this many bytes, a function may be one that the compiler made: a getter, a thunk or an outlined piece.
    package static let helperSize = 48 * Instruction.size

    package let image: LoadedImage
    package let functions: FunctionTable
    /// The short Swift strings that the traced code builds in registers.
    package internal(set) var smallStrings: Set<Bytes> = []

    /// The stubs of the routines with which a `@catch` takes its exception.
    private(set) lazy var catchStubs = Set(
        image.stubs(using: Set(image.importSlots(in: Self.catchRoutines).map(\.address))))

    private static let catchRoutines = CallTable([[.function("objc_begin_catch")]])

    private let table: CallTable
    private var callByImport: [Int: Call] = [:]
    private var callBySelector: [UInt64: Call] = [:]
    private var texts: [TracedText] = []
    private var indexByText: [TracedText: Int] = [:]

    /// It throws if the image does not say where its functions start.
    package init(image: LoadedImage, table: CallTable) throws(InputError) {
        self.image = image
        self.table = table
        functions = try image.readFunctions()
    }

    /// `arguments` are the values of x0 and on. The rest is unknown.
    package func trace(_ function: Range<UInt64>, arguments: [Value] = [], watcher: any CallWatcher) -> FlowGraph {
        var machine = Machine(atStartOf: function)
        for (index, value) in arguments.enumerated() { machine[x: index] = value }
        return Exploration(tracer: self, watcher: watcher).run(from: machine)
    }

    /// Whether the function sets up a frame of its own, as no piece does that the compiler has outlined.
    package func hasFrame(_ function: Range<UInt64>) -> Bool {
        let code = Code(of: function, in: image)
        return code.addresses.prefix(Self.helperSize / Instruction.size).contains { address in
            guard case .calculate(let sum) = code.instruction(at: address) else { return false }
            return sum.target == .framePointer && sum.left == .stackPointer
        }
    }

    /// Whether an instruction of the function puts a number that passes the test in a register.
    package func function(_ function: Range<UInt64>, setsConstant passes: (UInt64) -> Bool) -> Bool {
        guard image.work.spend(function.count / Instruction.size) else { return false }
        let code = Code(of: function, in: image)
        return code.addresses.contains { address in
            switch code.instruction(at: address) {
            case .set(_, let number): passes(number)
            case .insert(let bits, _, _): passes(UInt64(bits))
            default: false
            }
        }
    }

    // MARK: Names

    func call(toImport index: Int) -> Call {
        if let known = callByImport[index] { return known }
        let name = image.imports[index]
        let runtime = RuntimeCall.table.row(ofFunction: name).map(RuntimeCall.init)
        let call = Call(kind: .function, name: name, row: table.row(ofFunction: name), runtime: runtime)
        callByImport[index] = call
        return call
    }

    func call(withSelector value: Value) -> Call {
        guard let address = value.number else { return Call(kind: .indirect) }
        if let known = callBySelector[address] { return known }
        guard let name = image.space.cString(at: address) else { return Call(kind: .indirect) }
        let runtime = RuntimeCall.table.row(ofMessage: name).map(RuntimeCall.init)
        var call = Call(kind: .message, name: name, row: table.row(ofMessage: name), runtime: runtime)
        call.registerCount = 2 + name.count { byte in byte == ":" }
        image.work.spend(name.stepsToRead)
        callBySelector[address] = call
        return call
    }

    /// The name of the import that the value is, holds, or is an instance of.
    package func nameOfImport(behind value: Value) -> Bytes? {
        switch value {
        case .imported(let index), .contentOfImport(let index), .instance(of: let index?): image.imports[index]
        default: nil
        }
    }

    // MARK: Strings

    /// A C string or an `NSString`.
    package func text(_ value: Value) -> TracedText? {
        switch value {
        case .text(let index): texts[index]
        case .number(let address): image.string(at: address).map { bytes in TracedText(bytes: bytes) }
        default: nil
        }
    }

    /// A Swift string, by its two words.
    package func swiftText(_ first: Value, _ second: Value) -> TracedText? {
        guard let first = first.number, let second = second.number else { return first == second ? text(first) : nil }
        switch SwiftString(first, second) {
        case .small(let bytes):
            return TracedText(bytes: bytes)
        case .large(let address, let count):
            return TracedText(bytes: image.space.bytes(from: address).slice(to: min(count, Bytes.maxCStringLength)))
        case nil:
            return nil
        }
    }

    package func swiftText(at pointer: Value, in machine: Machine) -> TracedText? {
        swiftText(element(0, of: pointer, in: machine), element(1, of: pointer, in: machine))
    }

    func value(of text: TracedText?) -> Value {
        guard let text else { return .unknown }
        image.work.spend(text.bytes.stepsToRead)
        if let known = indexByText[text] { return .text(known) }
        indexByText[text] = texts.count
        texts.append(text)
        return .text(texts.count - 1)
    }

    func noteSmallString(_ first: Value, _ second: Value) {
        guard let second = second.number, SwiftString.isSecondWordOfSmall(second), let first = first.number,
            case .small(let bytes) = SwiftString(first, second)
        else { return }
        smallStrings.insert(bytes)
    }
}

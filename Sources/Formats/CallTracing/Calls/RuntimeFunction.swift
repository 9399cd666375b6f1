import CheckedBytes
import Cryptography
import Support
import YAML

/// A routine whose effect on values the tracer knows. runtime-functions.yaml lists them and explains each effect.
final class RuntimeFunction: Sendable {
    enum Effect: String, CaseIterable, Sendable {
        case sendsMessage, sendsMessageToSuper, keepsRegisters, harmless, neverReturns, checksSystemVersion
        case returns, returnsRegisterInName, returnsNil, returnsNull, copies, returnsClass
        case stores, loads, subtracts, storesProperty, loadsProperty, copiesIndirectly
        case makesInstance, initializes, allocates, allocatesArray, initializesStaticObject
        case boxes, unboxes, comparesStrings, comparesIndirectly
        case converts, decodesBase64, decodesHex, makesEmptyString, extends, appends, formats, describesInteger,
            measures
        case copiesBytes, fillsBytes, hashes
        case makesDictionary, makesDictionaryOfArrays, makesDictionaryOfVarargs, makesSwiftDictionary
        case readsEntry, setsEntry, setsEntryIfAbsent, setsSwiftEntry, removesEntry, addsEntries
        case runsOnce, runsBlock, lendsBytes, allocatesTaskFrame, switchesTask, createsTask
    }

    /// How a string or some bytes are represented in registers.
    enum Form: String, CaseIterable, Sendable {
        case object, pointer, string, indirectString, data, dataStorage, array, cArray
    }

    /// The pattern that identifies a generic function which the compiler specialised into the image without a name.
    struct Specialization: Sendable {
        let imports: [String]
        let function: RuntimeFunction
    }

    /// All that runtime-functions.yaml says.
    struct Table: Sendable {
        var functions = NameTable<RuntimeFunction>()
        var selectors = NameTable<RuntimeFunction>()
        var specializations: [Specialization] = []
    }

    static let table = YAMLNode.builtIn(DataFiles.runtimeFunctions, reading: readTable)

    let effect: Effect
    /// The registers that hold its operands.
    private let registers: [Int]
    let input: Form
    let output: Form
    let offset: UInt64
    let digest: Digest.Algorithm?

    private init(_ fields: YAMLFields) throws(YAMLError) {
        effect = try fields.required("effect").choice(of: Effect.self)
        registers = try (fields["registers"]?.items ?? []).map { item throws(YAMLError) in try item.integer(in: 0...28)
        }
        input = try fields["input"]?.choice(of: Form.self) ?? .object
        output = try fields["output"]?.choice(of: Form.self) ?? .object
        offset = UInt64(try fields["offset"]?.integer(in: 0...4096) ?? 0)
        digest = try fields["digest"]?.choice(of: Digest.Algorithm.self)
    }

    /// The register of an operand. By default, the operands are in x0 and the registers after it.
    func register(_ operand: Int) -> Int {
        operand < registers.count ? registers[operand] : operand
    }

    func hasOperand(_ operand: Int) -> Bool { operand < registers.count }

    private static func readTable(_ root: YAMLNode) throws(YAMLError) -> Table {
        let keys = [
            "effect", "registers", "input", "output", "offset", "digest", "functions", "selectors", "specializations",
        ]
        var table = Table()
        for item in root.items {
            let fields = try YAMLFields(item, keys: keys)
            let function = try RuntimeFunction(fields)
            for name in try fields.texts("functions") { table.functions.add(name, row: function) }
            for name in try fields.texts("selectors") { table.selectors.add(name, row: function) }
            for pattern in fields["specializations"]?.items ?? [] {
                table.specializations.append(Specialization(imports: try pattern.texts(), function: function))
            }
        }
        return table
    }
}

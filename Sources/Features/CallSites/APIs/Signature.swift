import YAML

/// One argument of an API, and where Apple's arm64 calling convention puts it.
package struct Parameter: Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        case bool, int8, int16, int32, int64
        /// An Objective-C or CoreFoundation object, a C string, a block or any other pointer.
        case object
        /// A pointer to bytes, whose count is another argument.
        case bytes
        /// Swift's, in two registers.
        case string = "String"
        case data = "Data"
        /// Swift's `[UInt8]`.
        case array = "Array"
        /// A number or a pointer.
        case any

        var size: Int {
            switch self {
            case .bool, .int8: 1
            case .int16: 2
            case .int32: 4
            case .int64, .object, .bytes, .array, .any: 8
            case .string, .data: 16
            }
        }

        package var isInteger: Bool { [.bool, .int8, .int16, .int32, .int64].contains(self) }
    }

    enum Location: Sendable {
        case register(Int)
        /// By its offset from the stack pointer.
        case stack(Int)
    }

    /// The receiver of a message, which every selector has without declaring it.
    package static let receiverName = "self"

    package let name: String
    package let kind: Kind
    let location: Location
    /// Whether the location holds a pointer to the value, as Swift passes generic and resilient types.
    var isIndirect = false
    /// How far behind that pointer the value lies.
    var offset = 0
    /// For bytes: the name of the argument that counts them, or their number.
    var length: String?
    /// No output may show it.
    package var isSecret = false
    package var constants: ConstantSet?
}

/// The arguments of an API, and what they mean to the extractor.
package struct Signature: Sendable {
    package static let keys = ["arguments", "sets", "receiver", "when"]
    private static let keysOfParameter = [
        "type", "position", "register", "length", "indirect", "offset", "variadic", "secret",
    ]
    private static let registerCount = 8

    static let entry = Signature(
        parameters: [("dictionary", 0), ("key", 1), ("value", 2)].map { name, register in
            Parameter(name: name, kind: .object, location: .register(register))
        }, settingKeys: [0, 1])

    static let string = Signature(parameters: [Parameter(name: "text", kind: .object, location: .register(0))])
    static let none = Signature(parameters: [])

    /// For listing the calls of an API whose arguments are not known.
    package static let unknown = Signature(parameters: [], isKnown: false)

    package private(set) var parameters: [Parameter]
    /// For a setter, the indexes of the arguments that say what is set. The first is the object. A later call with the
    /// same values replaces an earlier one.
    package private(set) var settingKeys: [Int] = []
    /// A call counts only if its receiver is an imported class, or a new instance of one, that matches this pattern.
    private(set) var receiverClass: String?
    /// A call counts only if these arguments have these values.
    private(set) var requiredValues: [(parameter: Int, value: UInt64)] = []
    package private(set) var isKnown = true

    /// Whether every call of the API counts.
    var isUnconditional: Bool { receiverClass == nil && requiredValues.isEmpty }

    package func index(of name: String) -> Int? {
        parameters.firstIndex { parameter in parameter.name == name }
    }
}

extension Signature {
    /// Reads the `keys` of an entry of apis.yaml, or of a rule's clause. `name` is the API's.
    package init(_ fields: YAMLFields, name: String, isSelector: Bool, constants: [String: ConstantSet])
        throws(YAMLError)
    {
        parameters = isSelector ? [Parameter(name: Parameter.receiverName, kind: .object, location: .register(0))] : []
        // A message has its receiver and its selector in front.
        let firstRegister = isSelector ? 2 : 0
        var allocator = Allocator(nextRegister: firstRegister)
        for entry in try fields["arguments"]?.entries() ?? [] {
            parameters.append(try Self.parameter(entry, firstRegister: firstRegister, constants: constants, &allocator))
        }
        for length in parameters.compactMap(\.length) where index(of: length) == nil && UInt64(length) == nil {
            throw try fields.required("arguments").error("the length \"\(length)\" is not an argument of \(name)")
        }

        let isSetter = isSelector && name.hasPrefix("set") && name.count { character in character == ":" } == 1
        let names = parameters.map(\.name)
        settingKeys =
            try fields["sets"]?.items.map { item throws(YAMLError) in
                names.firstIndex(of: try item.choice(among: names)) ?? 0
            } ?? (isSetter ? [0] : [])
        receiverClass = try fields["receiver"]?.text()
        for entry in try fields["when"]?.entries() ?? [] {
            guard let index = index(of: entry.key) else {
                throw entry.value.error("\(name) has no argument \"\(entry.key)\"")
            }
            requiredValues.append((index, UInt64(bitPattern: try entry.value.integer())))
        }
    }

    /// Hands out registers, and then stack slots, which Apple packs by the natural size of each argument.
    private struct Allocator {
        var nextRegister: Int
        var nextOffset = 0

        mutating func location(ofSize size: Int) -> Parameter.Location {
            let words = (size + 7) / 8
            if nextRegister + words <= Signature.registerCount {
                nextRegister += words
                return .register(nextRegister - words)
            }
            let alignment = min(size, 8)
            let offset = (nextOffset + alignment - 1) / alignment * alignment
            (nextRegister, nextOffset) = (Signature.registerCount, offset + size)
            return .stack(offset)
        }

        /// Skips to that word, as if each argument before it had eight bytes.
        mutating func move(toWord word: Int) {
            (nextRegister, nextOffset) = (
                min(word, Signature.registerCount), 8 * max(word - Signature.registerCount, 0)
            )
        }
    }

    private static func parameter(
        _ entry: YAMLNode.Entry, firstRegister: Int, constants: [String: ConstantSet], _ allocator: inout Allocator
    ) throws(YAMLError) -> Parameter {
        let fields = entry.value.isMapping ? try YAMLFields(entry.value, keys: keysOfParameter) : nil
        let typeNames = Parameter.Kind.allCases.map(\.rawValue) + constants.keys.sorted()
        let type = try (fields?.required("type") ?? entry.value).choice(among: typeNames)
        let kind = constants[type]?.type ?? Parameter.Kind(rawValue: type) ?? .any
        let isIndirect = try fields?.flag("indirect") ?? false

        if let position = try fields?["position"]?.integer(in: 0...31) {
            allocator.move(toWord: firstRegister + position)
        }
        // The arguments that take the place of `...` are always on the stack.
        if try fields?.flag("variadic") == true { allocator.nextRegister = registerCount }
        let register = try fields?["register"]?.integer(in: 0...27)
        return Parameter(
            name: entry.key, kind: kind,
            location: register.map(Parameter.Location.register)
                ?? allocator.location(ofSize: isIndirect ? 8 : kind.size),
            isIndirect: isIndirect, offset: try fields?["offset"]?.integer(in: 0...4096) ?? 0,
            length: try fields?["length"]?.text(),
            isSecret: try fields?.flag("secret") ?? false,
            constants: constants[type])
    }
}

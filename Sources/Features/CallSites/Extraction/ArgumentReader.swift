import CallTracing
import CheckedBytes
import LoadedCode
import Support

/// Turns the abstract values at a call into `Argument`s, which outlive the trace and the image.
final class ArgumentReader {
    /// An argument, with what stands in the way of knowing it.
    struct Reading: Hashable {
        var values: Argument
        var dependencies: [Dependency] = []
    }

    /// The arguments of a call whose result may reach another call.
    private struct Annotation: Hashable {
        let api: API
        let arguments: [Reading]
    }

    private static let maxDepth = 3
    /// Its class, flags, code, descriptor and first captures.
    private static let wordsInBlock = 8
    /// Enough for a `sockaddr`.
    private static let maxPartialBytes = 32
    private static let stepsPerArgument = 8

    let tracer: Tracer
    private var annotations: [Annotation] = []
    private var indexByAnnotation: [Annotation: Int] = [:]

    init(tracer: Tracer) {
        self.tracer = tracer
    }

    /// Nil if the call does not meet the signature's conditions.
    func arguments(of call: Call, to api: API, in machine: Machine) -> [Reading]? {
        let signature = api.signature
        if let pattern = signature.receiverClass,
            tracer.importedClass(of: machine[x: 0])?.text.matches(wildcards: pattern) != true
        {
            return nil
        }
        guard signature.isKnown else { return guessedArguments(of: call, in: machine) }
        let readings = signature.parameters.map { parameter in read(parameter, of: signature, in: machine) }
        let isMet = signature.requiredValues.allSatisfy { index, value in readings[index].values == [.integer(value)] }
        return isMet ? readings : nil
    }

    /// The number under which the tracer's `CallResult` leads back to these arguments.
    func annotation(for arguments: [Reading], to api: API) -> Int {
        // A result that is fed back into the same call in a loop must not grow without end.
        let flattened = arguments.map { reading in
            Reading(
                values: reading.values.map { value in value.limited(toDepth: Self.maxDepth - 1) },
                dependencies: reading.dependencies)
        }
        let annotation = Annotation(api: api, arguments: flattened)
        if let known = indexByAnnotation[annotation] { return known }
        indexByAnnotation[annotation] = annotations.count
        annotations.append(annotation)
        return annotations.count - 1
    }

    /// The first word of the argument.
    func word(of parameter: Parameter, in machine: Machine) -> Value {
        words(of: parameter, in: machine).0
    }

    func read(_ value: Value, as kind: Parameter.Kind, in machine: Machine, depth: Int = 0) -> Reading {
        tracer.image.work.spend(Self.stepsPerArgument)
        let masked = kind.isInteger ? value.masked(by: .max >> (64 - 8 * kind.size)) : value
        let readings = tracer.members(of: masked).map { member in
            kind.isInteger ? integer(member) : object(member, mayBeNumber: kind == .any, in: machine, depth: depth)
        }
        return Reading(values: readings.flatMap(\.values).uniqued(), dependencies: readings.flatMap(\.dependencies))
    }

    private func read(_ parameter: Parameter, of signature: Signature, in machine: Machine) -> Reading {
        let (first, second) = words(of: parameter, in: machine)
        switch parameter.kind {
        case .string:
            return read(tracer.content(ofString: first, second), in: machine)
        case .data:
            // A generic parameter takes an array as well.
            let data = tracer.content(ofData: first, second, in: machine)
            let isArray = parameter.isIndirect && data.text == nil && first.source == nil
            return read(isArray ? tracer.content(ofArray: first, in: machine) : data, in: machine)
        case .array:
            return read(tracer.content(ofArray: first, in: machine), in: machine)
        case .bytes:
            let length = parameter.length.flatMap(signature.index).map { index in signature.parameters[index] }
            let count = length.map { length in
                word(of: length, in: machine).masked(by: .max >> (64 - 8 * length.kind.size))
            }
            let readings = tracer.members(of: first).map { pointer in
                bytes(
                    at: pointer, count: count ?? parameter.length.flatMap(UInt64.init).map(Value.number) ?? .unknown,
                    in: machine)
            }
            return Reading(values: readings.flatMap(\.values).uniqued(), dependencies: readings.flatMap(\.dependencies))
        default:
            return read(first, as: parameter.kind, in: machine)
        }
    }

    private func words(of parameter: Parameter, in machine: Machine) -> (Value, Value) {
        func load(_ pointer: Value, size: Int) -> (Value, Value) {
            let first = tracer.load(from: pointer, size: min(size, LoadedImage.pointerSize), in: machine)
            return (first, size > LoadedImage.pointerSize ? tracer.element(1, of: pointer, in: machine) : .unknown)
        }
        let direct: (Value, Value) =
            switch parameter.location {
            case .register(let register):
                (machine[x: register], machine[x: register + 1])
            case .stack(let offset):
                load(
                    machine.stackPointer.advanced(by: UInt64(offset)),
                    size: parameter.isIndirect ? LoadedImage.pointerSize : parameter.kind.size)
            }
        return parameter.isIndirect
            ? load(direct.0.advanced(by: UInt64(parameter.offset)), size: parameter.kind.size) : direct
    }

    /// A message has one argument for each colon. A function is taken to have those up to the last register that the
    /// code has set, since every call makes the argument registers unknown.
    private func guessedArguments(of call: Call, in machine: Machine) -> [Reading] {
        let registers = Machine.argumentRegisters
        guard !call.isMessage else {
            return (0..<call.name.count { byte in byte == ":" }).map { index in
                let register = index + 2
                let value =
                    registers.contains(register)
                    ? machine[x: register] : tracer.variadicArgument(register - registers.count, in: machine)
                return read(value, as: .any, in: machine)
            }
        }
        let last = registers.last { register in
            machine[x: register] != .unknown && !tracer.isUntouchedParameter(register, in: machine)
        }
        var readings: [Reading] = []
        var register = 0
        while register <= last ?? 0 {
            let (first, second) = (machine[x: register], machine[x: register + 1])
            let string = call.mayBeSwift ? tracer.content(ofString: first, second).text : nil
            readings.append(
                string.map { text in read(.known(text), in: machine) } ?? read(first, as: .any, in: machine))
            register += string != nil || (call.mayBeSwift && first == second && first.source != nil) ? 2 : 1
        }
        return readings
    }

    private func integer(_ value: Value) -> Reading {
        value.number.map { number in Reading(values: [.integer(number)]) } ?? unknown(value)
    }

    private func unknown(_ value: Value) -> Reading {
        Reading(values: [.unknown], dependencies: tracer.dependencies(of: value))
    }

    private func read(_ content: Content, in machine: Machine, depth: Int = 0) -> Reading {
        switch content {
        case .known(let text):
            tracer.image.work.spend(text.bytes.stepsToRead)
            return Reading(values: [.text(Bytes(text.bytes), isWhole: text.isWhole)])
        case .unknown(let value):
            return value.number.map { number in number != 0 } == true
                ? unknown(value) : read(value, as: .object, in: machine, depth: depth)
        }
    }

    private func bytes(at pointer: Value, count: Value, in machine: Machine) -> Reading {
        let content = tracer.content(at: pointer, count: count, in: machine)
        var reading = read(content, in: machine)
        guard case .local = pointer, reading.values == [.unknown] else { return reading }
        let bytes = (0..<min(count.number ?? .max, UInt64(Self.maxPartialBytes))).map { offset in
            tracer.load(from: pointer.advanced(by: offset), size: 1, in: machine).number.map(UInt8.init)
        }
        if bytes.contains(where: { byte in byte != nil }) { reading.values = [.partialBytes(bytes)] }
        return reading
    }

    private func object(_ value: Value, mayBeNumber: Bool, in machine: Machine, depth: Int) -> Reading {
        if value == .number(0) { return Reading(values: [mayBeNumber ? .integer(0) : .null]) }
        if let number = tracer.unboxed(value, in: machine) { return Reading(values: [.integer(number)]) }
        if depth < Self.maxDepth, let dictionary = tracer.dictionary(value, in: machine) {
            return read(dictionary, identifiedBy: value, in: machine, depth: depth + 1)
        }
        if let name = tracer.nameOfImport(behind: value) { return Reading(values: [.symbol(name.text)]) }
        if let code = code(value, in: machine) { return Reading(values: [code]) }
        if let text = tracer.text(value) { return read(.known(text), in: machine) }
        if let object = value.object { return read(object, in: machine, depth: depth) }
        if case .local = value, !mayBeNumber {
            // A C string that was copied to the stack.
            switch tracer.content(ofObject: value, in: machine) {
            case .known(let text): if !text.bytes.isEmpty { return read(.known(text), in: machine) }
            case .unknown(let byte): return unknown(byte)
            }
        }
        // An address of the image says nothing to a reader.
        guard mayBeNumber, let number = value.number, !tracer.isAddress(number) else { return unknown(value) }
        return Reading(values: [.integer(number)])
    }

    private func code(_ value: Value, in machine: Machine) -> ArgumentValue? {
        guard let code = tracer.code(ofBlock: value, in: machine) else {
            return value.number.flatMap(tracer.function(behind:)).map { start in .code(start, words: []) }
        }
        let words = (0..<Self.wordsInBlock).map { index in tracer.element(index, of: value, in: machine) }
        return .code(code, words: words.map { word in word.isConstant ? word : .unknown })
    }

    private func read(_ dictionary: AbstractDictionary, identifiedBy value: Value, in machine: Machine, depth: Int)
        -> Reading
    {
        var dependencies = dictionary.isComplete ? [] : tracer.dependencies(of: value)
        let entries = dictionary.entries.filter { entry in entry.value != .number(0) }.map { entry in
            let reading = read(entry.value, as: .object, in: machine, depth: depth)
            dependencies += reading.dependencies
            return ArgumentValue.Entry(key: tracer.name(ofKey: entry.key).text, value: reading.values)
        }
        return Reading(values: [.dictionary(entries, isComplete: dictionary.isComplete)], dependencies: dependencies)
    }

    private func read(_ object: AbstractObject.ID, in machine: Machine, depth: Int) -> Reading {
        var dependencies = tracer.dependencies(ofObject: object)
        switch tracer[object] {
        case .constant(let name):
            return Reading(values: [.symbol(name)])
        case .copy(let original):
            return read(original, in: machine, depth: depth)
        case .result(let result) where !result.name.isEmpty || result.annotation != nil:
            let annotation = result.annotation.map { index in annotations[index] }
            dependencies += annotation?.arguments.flatMap(\.dependencies) ?? []
            var receiver = ArgumentValue.unknown
            if let inner = result.receiver.object, depth < Self.maxDepth {
                receiver = read(inner, in: machine, depth: depth + 1).values[0]
            } else if let name = tracer.nameOfImport(behind: result.receiver) {
                receiver = .symbol(name.text)
            }
            let origin = ArgumentValue.Origin(
                call: Bytes(result.name), api: annotation?.api, arguments: annotation?.arguments.map(\.values) ?? [],
                receiver: receiver, isCreation: result.isCreation)
            return Reading(values: [.result(origin)], dependencies: dependencies)
        default:
            return Reading(values: [.unknown], dependencies: dependencies)
        }
    }
}

extension ArgumentValue {
    /// With what is nested deeper made unknown.
    fileprivate func limited(toDepth depth: Int) -> ArgumentValue {
        switch self {
        case .result(let origin):
            guard depth > 0 else { return .unknown }
            let arguments = origin.arguments.map { argument in
                argument.map { value in value.limited(toDepth: depth - 1) }
            }
            return .result(
                Origin(
                    call: origin.call, api: origin.api, arguments: arguments,
                    receiver: origin.receiver.limited(toDepth: depth - 1), isCreation: origin.isCreation))
        case .dictionary:
            return .unknown
        default:
            return self
        }
    }
}

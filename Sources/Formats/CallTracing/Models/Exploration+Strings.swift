import CheckedBytes
import Cryptography
import LoadedCode
import Support

/// The effects of the routines that convert, build, copy and compare strings and bytes.
extension Exploration {
    private static let integerTypes: [StaticString] = ["$sSiN", "$ss6UInt16VN", "$ss5Int32VN"]
    /// Such numbers are wanted for ports.
    private static let describedIntegerSize = 2
    /// Of a longer copy, only this many bytes are kept.
    private static let maxCopySize = 256

    /// Nil if the call turns out not to have that effect.
    func applyToStrings(_ runtime: RuntimeFunction, for call: Call, in machine: inout Machine) -> Words? {
        switch runtime.effect {
        case .converts:
            var content = content(of: runtime, in: machine)
            if let text = content.text, call.isMessage,
                tracer.importedClass(of: machine[x: 0])?.contains("Mutable") == true
            {
                content = .known(TracedText(bytes: text.bytes, isWhole: false))
            }
            return tracer.words(of: content, as: runtime.output)
        case .decodesBase64:
            return tracer.words(of: decodedBase64(content(of: runtime, in: machine)), as: runtime.output)
        case .decodesHex:
            return tracer.words(of: decodedHex(content(of: runtime, in: machine)), as: runtime.output)
        case .hashes:
            return hashBytes(runtime, in: &machine)
        case .makesEmptyString:
            return tracer.words(of: .known(TracedText(bytes: .empty)), as: .string)
        case .extends:
            return beginning(with: content(of: runtime, in: machine))
        case .appends:
            append(in: &machine)
            return (.unknown, .unknown)
        case .formats:
            return formatted(in: machine)
        case .describesInteger:
            return describedInteger(in: machine)
        case .measures:
            switch tracer.content(ofObject: machine[x: 0], in: machine) {
            case .known(let text): return (text.isWhole ? .number(UInt64(text.bytes.count)) : .unknown, .unknown)
            case .unknown(let value): return (.undecided(value, .unknown), .unknown)
            }
        case .copiesBytes:
            return copyBytes(runtime, in: &machine)
        case .fillsBytes:
            return fillBytes(runtime, in: &machine)
        case .comparesStrings:
            let literal = call.isMessage ? nil : tracer.content(ofString: machine[x: 2], machine[x: 3]).text
            return (equality(machine[x: 0], literal.map(tracer.value) ?? machine[x: 2]), .unknown)
        default:
            let (left, right) = (
                tracer.load(from: machine[x: 0], in: machine), tracer.load(from: machine[x: 1], in: machine)
            )
            return (equality(left, right), .unknown)
        }
    }

    /// The routine's first operand.
    func content(of runtime: RuntimeFunction, in machine: Machine) -> Content {
        let register = runtime.register(0)
        let first = machine[x: register]
        switch runtime.input {
        case .object:
            return tracer.content(ofObject: first, in: machine)
        case .pointer:
            return tracer.content(at: first, count: machine[x: runtime.register(1)], in: machine)
        case .string:
            return tracer.content(ofString: first, machine[x: register + 1])
        case .indirectString:
            return tracer.content(ofStringAt: first, in: machine)
        case .data:
            return tracer.content(ofData: first, machine[x: register + 1], in: machine)
        case .dataStorage:
            return .unknown(first)
        case .array, .cArray:
            return tracer.content(ofArray: first, in: machine)
        }
    }

    private func decodedBase64(_ content: Content) -> Content {
        guard case .known(let text) = content else { return content }
        guard text.isWhole, spend(text.bytes.count), let bytes = Base64.decode(text.string) else {
            return .unknown(.unknown)
        }
        return .known(TracedText(bytes: Bytes(bytes)))
    }

    private func decodedHex(_ content: Content) -> Content {
        guard case .known(let text) = content else { return content }
        let bytes = text.bytes.hexDecodedPrefix
        guard text.isWhole, spend(text.bytes.count), 2 * bytes.count == text.bytes.count else {
            return .unknown(.unknown)
        }
        return .known(TracedText(bytes: Bytes(bytes)))
    }

    /// Two objects at different addresses may still be equal, so only a framework's constants are told apart.
    private func equality(_ left: Value, _ right: Value) -> Value {
        if case .contentOfImport = left, case .contentOfImport = right { return Answer(equalityOf: left, right).value }
        // Most such constants hold their own name.
        for (constant, other) in [(left, right), (right, left)] {
            if case .contentOfImport(let index) = constant, tracer.text(other)?.bytes == tracer.image.imports[index] {
                return .number(1)
            }
        }
        return left == .either || right == .either ? .either : .undecided(left, right)
    }

    private func beginning(with content: Content) -> Words {
        guard let text = content.text, !text.bytes.isEmpty else { return (.unknown, .unknown) }
        let value = tracer.value(of: TracedText(bytes: text.bytes, isWhole: false))
        return (value, value)
    }

    /// `String.append` changes the string that x20 points to. An interpolation starts from an empty string, so the first
    /// piece that is added is its beginning.
    private func append(in machine: inout Machine) {
        let string = machine[x: SwiftRegister.context]
        let start = tracer.content(ofStringAt: string, in: machine)
        let added = tracer.content(ofString: machine[x: 0], machine[x: 1])
        var words = beginning(with: start.text?.bytes.isEmpty == true ? added : start)
        if let first = start.text, first.isWhole, let second = added.text, tracer.mode == .values {
            let joined = TracedText(bytes: Bytes(Array(first.bytes) + second.bytes), isWhole: second.isWhole)
            words = tracer.words(of: .known(joined), as: .string)
        }
        store(words.0, at: string, in: &machine)
        store(words.1, at: string.advanced(by: UInt64(LoadedImage.pointerSize)), in: &machine)
    }

    private func formatted(in machine: Machine) -> Words {
        let format = tracer.content(ofObject: machine[x: 2], in: machine)
        guard let text = format.text, text.bytes.starts(with: "%@") else { return beginning(with: format) }
        return beginning(with: tracer.content(ofObject: tracer.variadicArgument(0, in: machine), in: machine))
    }

    private func describedInteger(in machine: Machine) -> Words? {
        let integer = tracer.load(from: machine[x: SwiftRegister.context], size: Self.describedIntegerSize, in: machine)
        guard let type = tracer.nameOfImport(behind: machine[x: 0]), Self.integerTypes.contains(where: type.equals),
            let number = integer.number
        else { return nil }
        return tracer.words(of: .known(TracedText(bytes: Bytes(String(number).utf8))), as: .string)
    }

    private func copyBytes(_ runtime: RuntimeFunction, in machine: inout Machine) -> Words? {
        let (source, destination) = (machine[x: runtime.register(0)], machine[x: runtime.register(2)])
        guard case .local(let start) = destination, start < Memory.end else { return nil }
        let count = machine[x: runtime.register(1)].number.map { count in Int(min(count, UInt64(Self.maxCopySize))) }

        if runtime.input == .pointer, case .local = source, let count, spend(count) {
            // A structure may hold pointers, which are no bytes.
            let pieces = stride(from: 0, to: count, by: LoadedImage.pointerSize).map { offset in
                let size = min(LoadedImage.pointerSize, count - offset)
                return (offset, size, tracer.load(from: source.advanced(by: UInt64(offset)), size: size, in: machine))
            }
            for (offset, size, value) in pieces {
                store(value, at: destination.advanced(by: UInt64(offset)), size: size, in: &machine)
            }
            return (destination, .unknown)
        }
        switch content(of: runtime, in: machine) {
        case .known(let text) where text.isWhole && count != nil:
            let terminated = runtime.input == .pointer ? Array(text.bytes) : Array(text.bytes) + [0]
            write(terminated.prefix(count ?? 0), at: destination, in: &machine)
        case .known:
            return nil
        case .unknown(let value):
            overwrite(count, at: start, dependingOn: value, in: &machine)
        }
        return (runtime.input == .pointer ? destination : .unknown, .unknown)
    }

    private func hashBytes(_ runtime: RuntimeFunction, in machine: inout Machine) -> Words? {
        let destination = machine[x: runtime.register(2)]
        guard case .local(let start) = destination, start < Memory.end, let algorithm = runtime.digest else {
            return nil
        }
        switch content(of: runtime, in: machine) {
        case .known(let text) where text.isWhole && spend(text.bytes.count):
            write(algorithm.digest(of: text.bytes)[...], at: destination, in: &machine)
        case .known:
            overwrite(algorithm.byteCount, at: start, dependingOn: .unknown, in: &machine)
        case .unknown(let value):
            overwrite(algorithm.byteCount, at: start, dependingOn: value, in: &machine)
        }
        return (destination, .unknown)
    }

    private func overwrite(_ count: Int?, at start: UInt64, dependingOn value: Value, in machine: inout Machine) {
        spend(machine.memory.forgetWhatChanges(through: [.local(start)]))
        machine.memory.forget(start..<start + UInt64(count ?? 0))
        let size = min(count ?? .max, LoadedImage.pointerSize)
        if size > 0 { store(.undecided(value, .unknown), at: .local(start), size: size, in: &machine) }
    }

    private func fillBytes(_ runtime: RuntimeFunction, in machine: inout Machine) -> Words? {
        let destination = machine[x: runtime.register(0)]
        let byte = runtime.hasOperand(2) ? machine[x: runtime.register(2)].number : 0
        guard case .local = destination, let byte, let count = machine[x: runtime.register(1)].number,
            count <= Self.maxCopySize
        else { return nil }
        write(Array(repeating: UInt8(truncatingIfNeeded: byte), count: Int(count))[...], at: destination, in: &machine)
        return (destination, .unknown)
    }

    private func write(_ bytes: ArraySlice<UInt8>, at destination: Value, in machine: inout Machine) {
        let all = Bytes(bytes)
        spend(all.count)
        for offset in stride(from: 0, to: all.count, by: LoadedImage.pointerSize) {
            let piece = all.slice(from: offset, to: offset + LoadedImage.pointerSize)
            store(
                .number(piece.littleEndianNumber), at: destination.advanced(by: UInt64(offset)), size: piece.count,
                in: &machine)
        }
    }
}

import ARM64
import CheckedBytes
import LoadedCode
import Support

/// A string or some bytes that a call receives.
package enum Content {
    case known(TracedText)
    /// The value that stands for the content, or that the content depends on.
    case unknown(Value)

    package var text: TracedText? {
        guard case .known(let text) = self else { return nil }
        return text
    }
}

/// Reads strings and bytes in each of the forms in which C, Objective-C and Swift pass them.
extension Tracer {
    /// The two words of a Swift `Data`. The top bits of the second say which representation it has.
    private enum DataLayout {
        static let tagShift = 62
        static let inline: UInt64 = 0
        static let slice: UInt64 = 1
        static let inlineCountShift = 48
        static let inlineCapacity = 14
        /// The first word of a slice is two 32-bit bounds.
        static let upperBoundShift = 32
        static let bytesInStorage: UInt64 = 16
    }

    private static let countInArray: UInt64 = 16
    private static let elementsInArray: UInt64 = 32
    /// The longest C string that is read from the stack.
    private static let maxLocalStringLength = 256

    /// An `NSString`, an `NSData` or a C string.
    package func content(ofObject value: Value, in machine: Machine) -> Content {
        if let text = text(value) { return .known(text) }
        guard case .local = value else { return .unknown(value) }
        var bytes: [UInt8] = []
        while bytes.count < Self.maxLocalStringLength, image.work.spend(1) {
            let byte = load(from: value.advanced(by: UInt64(bytes.count)), size: 1, in: machine)
            guard let number = byte.number else { return .unknown(byte) }
            guard number != 0 else { return .known(TracedText(bytes: Bytes(bytes))) }
            bytes.append(UInt8(number))
        }
        return .unknown(.unknown)
    }

    /// The same, if it needs no memory of a path.
    package func text(_ value: Value) -> TracedText? {
        switch value {
        case .text(let index):
            pool[index]
        case .number(let address):
            (pool.bytes(from: address) ?? image.string(at: address)).map { bytes in
                TracedText(bytes: bytes.last == 0 ? bytes.slice(to: bytes.count - 1) : bytes)
            }
        default:
            nil
        }
    }

    /// A Swift `String`, by its two words.
    package func content(ofString first: Value, _ second: Value) -> Content {
        guard let low = first.number, let high = second.number else { return unknownPair(first, second) }
        switch SwiftString(low, high) {
        case .small(let bytes):
            return .known(TracedText(bytes: bytes))
        case .large(let address, let count):
            let bytes = pool.bytes(from: address) ?? image.space.bytes(from: address)
            return .known(limited(bytes.slice(to: count)))
        case nil:
            return .unknown(high == 0 ? .number(0) : .unknown)
        }
    }

    package func content(ofStringAt pointer: Value, in machine: Machine) -> Content {
        content(ofString: element(0, of: pointer, in: machine), element(1, of: pointer, in: machine))
    }

    /// A Swift `Data`, by its two words.
    package func content(ofData first: Value, _ second: Value, in machine: Machine) -> Content {
        guard let low = first.number, let high = second.number else { return unknownPair(first, second) }
        switch high >> DataLayout.tagShift {
        case DataLayout.inline:
            let count = Int(high >> DataLayout.inlineCountShift)
            guard count <= DataLayout.inlineCapacity else { return .unknown(.unknown) }
            return .known(TracedText(bytes: Bytes([low, high].flatMap(\.bytesFromLowest).prefix(count))))
        case DataLayout.slice:
            let storage = Value.number(high & .lowBits(DataLayout.tagShift))
            let start = low & .lowBits(DataLayout.upperBoundShift)
            let bytes = load(from: storage.advanced(by: DataLayout.bytesInStorage), in: machine).advanced(by: start)
            return content(at: bytes, count: .number(low >> DataLayout.upperBoundShift &- start), in: machine)
        default:
            return .unknown(.unknown)
        }
    }

    /// A Swift `[UInt8]`.
    package func content(ofArray array: Value, in machine: Machine) -> Content {
        if case .text(let index) = array { return .known(pool[index]) }
        if array.source != nil { return .unknown(array) }
        let count = load(from: array.advanced(by: Self.countInArray), in: machine)
        guard count.number != nil else { return .unknown(count) }
        return content(at: array.advanced(by: Self.elementsInArray), count: count, in: machine)
    }

    /// The bytes at a pointer. If their count is not known, they are read as a C string.
    package func content(at pointer: Value, count: Value, in machine: Machine) -> Content {
        guard pointer != .number(0) else { return .unknown(pointer) }
        guard let count = count.number, count <= ConstantPool.maxLength else {
            guard let text = text(pointer) else {
                return .unknown(pointer.source == nil ? .undecided(count, .unknown) : pointer)
            }
            return .known(text)
        }
        switch pointer {
        case .number(let address):
            // A literal that is shorter than the count is still the constant that the code means.
            if let bytes = pool.bytes(from: address) { return .known(TracedText(bytes: bytes.slice(to: Int(count)))) }
            if isConstant(address) {
                return .known(TracedText(bytes: image.space.bytes(from: address).slice(to: Int(count))))
            }
            let variable = Variable.global(address, size: Int(count))
            if let known = knownVariables[variable], let text = text(known) { return .known(text) }
            return .unknown(symbol(for: variable, base: nil))
        case .local:
            return localBytes(at: pointer, count: Int(count), in: machine)
        default:
            return text(pointer).map(Content.known) ?? .unknown(pointer)
        }
    }

    package func value(of text: TracedText) -> Value { .text(poolIndex(of: text)) }

    /// The one or two words that represent the content in that form.
    func words(of content: Content, as form: RuntimeFunction.Form) -> (Value, Value) {
        let text: TracedText
        switch content {
        case .known(let known): text = known
        case .unknown(let value): return (value, value)
        }
        let terminated = form == .cArray && text.isWhole ? TracedText(bytes: Bytes(Array(text.bytes) + [0])) : text
        let index = poolIndex(of: terminated)
        // Code that unpacks partly known content must not see a length, so both words are the object.
        guard pool[index].isWhole else { return (.text(index), .text(index)) }
        switch form {
        case .object:
            return (.text(index), .unknown)
        case .pointer:
            return (.number(ConstantPool.address(ofBytes: index)), .unknown)
        case .array, .cArray:
            return (.number(ConstantPool.address(ofArray: index)), .unknown)
        case .string, .indirectString:
            let (first, second) = SwiftString.words(
                address: ConstantPool.address(ofBytes: index), count: text.bytes.count)
            return (.number(first), .number(second))
        case .dataStorage:
            return (.number(ConstantPool.address(ofStorage: index)), .unknown)
        case .data:
            let storage = DataLayout.slice << DataLayout.tagShift | ConstantPool.address(ofStorage: index)
            return (.number(UInt64(text.bytes.count) << DataLayout.upperBoundShift), .number(storage))
        }
    }

    private func poolIndex(of text: TracedText) -> Int {
        image.work.spend(text.bytes.stepsToRead)
        return pool.index(of: text.bytes.count > ConstantPool.maxLength ? limited(text.bytes) : text)
    }

    private func limited(_ bytes: Bytes) -> TracedText {
        TracedText(bytes: bytes.slice(to: ConstantPool.maxLength), isWhole: bytes.count <= ConstantPool.maxLength)
    }

    private func unknownPair(_ first: Value, _ second: Value) -> Content {
        guard first == second else { return .unknown(first.source == nil ? .undecided(first, second) : first) }
        return text(first).map(Content.known) ?? .unknown(first)
    }

    private func localBytes(at pointer: Value, count: Int, in machine: Machine) -> Content {
        var bytes: [UInt8] = []
        while bytes.count < count {
            let size = min(LoadedImage.pointerSize, count - bytes.count)
            let word = load(from: pointer.advanced(by: UInt64(bytes.count)), size: size, in: machine)
            guard let number = word.number, image.work.spend(1) else { return .unknown(.undecided(word, .unknown)) }
            bytes += number.bytesFromLowest.prefix(size)
        }
        return .known(TracedText(bytes: Bytes(bytes)))
    }
}

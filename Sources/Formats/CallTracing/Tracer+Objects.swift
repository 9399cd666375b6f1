import CheckedBytes
import LoadedCode
import MachOFormat
import Support

/// Reads Objective-C objects: their classes, numbers, constant dictionaries and blocks.
extension Tracer {
    private typealias Literal = LoadedImage.DictionaryLiteral

    /// The word of an `NSConstantIntegerNumber` that holds its value.
    private static let valueInNumber = 2
    /// A block's class and its flags come before the pointer to its code.
    package static let codeInBlock = 2
    private static let maxDepth = 4

    /// What is known about the class of an object.
    package func receiver(_ value: Value) -> ClassHierarchy.Receiver {
        receiver(value, depth: 0)
    }

    /// The name of the imported class that the value is, or that it is a new instance of.
    package func importedClass(of value: Value) -> Bytes? {
        if let object = value.object, case .result(let result) = objects[object], result.isCreation {
            return importedClass(of: result.receiver)
        }
        return nameOfImport(behind: value)?.importedClassName
    }

    /// The number in an `NSNumber` or a `CFBoolean`.
    package func unboxed(_ value: Value, in machine: Machine) -> UInt64? {
        if case .boxed(let number) = value { return number }
        // `@NO` is the constant itself, and CoreFoundation's name is that of a pointer to it.
        if let name = nameOfImport(behind: value) {
            return name.ends(with: "kCFBooleanFalse") ? 0 : name.ends(with: "kCFBooleanTrue") ? 1 : nil
        }
        return image.section(containing: value) == "__objc_intobj"
            ? element(Self.valueInNumber, of: value, in: machine).number : nil
    }

    /// A dictionary that the path has made or filled, or one that is a literal in the image.
    package func dictionary(_ value: Value, in machine: Machine) -> AbstractDictionary? {
        if let made = machine.dictionary(value) { return made }
        var dictionary = AbstractDictionary(object: AbstractObject.anonymousID, isComplete: true)
        if nameOfImport(behind: value)?.starts(with: "__NSDictionary0") == true { return dictionary }
        guard image.section(containing: value) == Literal.section,
            let count = load(from: value.advanced(by: Literal.countOffset), in: machine).number
        else { return nil }
        let keys = load(from: value.advanced(by: Literal.keysOffset), in: machine)
        let values = load(from: value.advanced(by: Literal.valuesOffset), in: machine)
        for index in 0..<Int(min(count, UInt64(AbstractDictionary.maxEntries) + 1)) where image.work.spend(index) {
            guard let key = dictionaryKey(element(index, of: keys, in: machine)) else { continue }
            dictionary[key] = element(index, of: values, in: machine)
        }
        return dictionary
    }

    /// One value for all the ways to write a key. Nil if the key is not a constant.
    func dictionaryKey(_ value: Value) -> Value? {
        if case .contentOfImport = value { return value }
        guard let text = text(value), text.isWhole else { return nil }
        return self.value(of: text)
    }

    /// The text of a dictionary's key, or the name of the imported constant that is the key.
    package func name(ofKey key: Value) -> Bytes { nameOfImport(behind: key) ?? text(key)?.bytes ?? .empty }

    /// The function that a block runs.
    package func code(ofBlock block: Value, in machine: Machine) -> UInt64? {
        switch block {
        case .local, .number:
            guard nameOfImport(behind: load(from: block, in: machine))?.starts(with: "_NSConcrete") == true else {
                return nil
            }
            return element(Self.codeInBlock, of: block, in: machine).number
        default:
            return nil
        }
    }

    /// Puts a block with these words in the machine's memory, and returns a pointer to it.
    package func makeBlock(of words: [Value], in machine: inout Machine) -> Value {
        let block = Value.local(Memory.stackLimit - Memory.objectSize)
        for (index, word) in words.enumerated() {
            store(word, at: block.advanced(by: UInt64(index * LoadedImage.pointerSize)), in: &machine)
        }
        return block
    }

    private func receiver(_ value: Value, depth: Int) -> ClassHierarchy.Receiver {
        switch value {
        case .number(let address):
            if let index = image.classes.metadata.classByAddress[address] {
                return .own(index, isClassObject: true, orSubclass: false)
            }
            return .imported(isClassObject: false)
        case .imported, .contentOfImport, .text, .boxed:
            return .imported(isClassObject: nameOfImport(behind: value)?.importedClassName != nil)
        case .symbol(let symbol) where symbol.offset == 0 && depth < Self.maxDepth:
            return receiver(objects[symbol.object], depth: depth + 1)
        default:
            return .unknown
        }
    }

    private func receiver(_ object: AbstractObject, depth: Int) -> ClassHierarchy.Receiver {
        switch object {
        case .receiver(let owner?, let isClassObject):
            return .own(owner, isClassObject: isClassObject, orSubclass: true)
        case .receiver(nil, let isClassObject):
            return .imported(isClassObject: isClassObject)
        case .copy(let original):
            return receiver(objects[original], depth: depth)
        case .result(let result) where result.isCreation || result.name.isSingletonAccessor:
            // A class method is assumed to return an instance of its class. Only `alloc` rules out a subclass.
            switch receiver(result.receiver, depth: depth) {
            case .own(let index, _, let orSubclass):
                return .own(index, isClassObject: false, orSubclass: orSubclass || result.target != nil)
            case .imported:
                return .imported(isClassObject: false)
            case .unknown:
                return .unknown
            }
        default:
            return .unknown
        }
    }
}

extension Bytes {
    var isSingletonAccessor: Bool { starts(with: "shared") || endsIgnoringCase(with: "instance") }
}

extension LoadedImage {
    func section(containing pointer: Value) -> String? {
        pointer.number.flatMap(space.indexOfRegion).map { index in space.regions[index].section.name }
    }
}

import CheckedBytes
import LoadedCode

/// Swift's dictionaries. The code does not state the types of their keys and values, so those are told from the words.
extension Exploration {
    private static let countInArray = 2
    private static let elementsInArray = 4
    /// An `Any` has three words for its value, and then its type.
    private static let wordsInAny = 4
    private static let typeInAny = 3
    /// The words of a key and of a value: `String`, an object or `AnyHashable`; and `Any`, an object or `String`.
    private static let layouts = [(2, 4), (1, 4), (5, 4), (2, 1), (1, 1), (5, 1), (2, 2), (1, 2)]
    private static let integerSizes: [(type: StaticString, size: Int)] = [
        ("$sSbN", 1), ("$sSiN", 8), ("$sSuN", 8), ("$ss5Int32VN", 4), ("$ss6UInt32VN", 4), ("$ss6UInt16VN", 2),
    ]

    /// A literal is an array in which each value follows its key. Nil unless some layout gives only constant keys.
    func swiftLiteralPairs(in array: Value, _ machine: Machine) -> [(key: Value, value: Value)]? {
        if tracer.nameOfImport(behind: array)?.equals("_swiftEmptyArrayStorage") == true { return [] }
        guard let count = tracer.element(Self.countInArray, of: array, in: machine).number,
            count <= AbstractDictionary.maxEntries, spend(Int(count) * Self.layouts.count)
        else { return nil }

        for (keyWords, valueWords) in Self.layouts {
            let pairs = (0..<Int(count)).compactMap { index -> (key: Value, value: Value)? in
                let start = words(Self.elementsInArray + index * (keyWords + valueWords), after: array)
                guard let key = key(at: start, words: keyWords, in: machine) else { return nil }
                return value(at: words(keyWords, after: start), words: valueWords, in: machine).map { value in
                    (key, value)
                }
            }
            if pairs.count == count { return pairs }
        }
        return nil
    }

    /// The value comes first and the key after it, each in registers or behind a pointer. x20 points to the dictionary.
    func setSwiftEntry(by call: Call, in machine: inout Machine) -> Value? {
        guard let (key, value) = entryInRegisters(of: machine) else { return nil }
        let variable = machine[x: SwiftRegister.context]
        var dictionary = tracer.load(from: variable, in: machine)
        if dictionary.object == nil {
            let wasEmpty = tracer.nameOfImport(behind: dictionary)?.equals("_swiftEmptyDictionarySingleton") == true
            dictionary = result(of: call, target: nil, annotation: nil, in: machine)
            if wasEmpty { startDictionary(dictionary, in: &machine) }
        } else {
            // A Swift dictionary is a value, so another variable may keep the old entries.
            dictionary = copy(of: dictionary, by: call, in: &machine)
        }
        store(dictionary, at: variable, in: &machine)
        setEntry(key, to: value, in: dictionary, by: call, in: &machine)
        return .unknown
    }

    /// A specialised routine may only wrap the one that is recognised, or come from an old Swift. A framework's constant
    /// as the key gives it away.
    func noteEntriesInUnrecognisedRoutine(_ call: Call, in machine: Machine) {
        for (key, value) in machine[x: 0].isLocal ? swiftLiteralPairs(in: machine[x: 0], machine) ?? [] : [] {
            if case .contentOfImport = key { observer.didSet(key, to: value, in: machine[x: 0], by: call, in: machine) }
        }
        guard machine[x: 0] != machine[x: 1], let (key, value) = entryInRegisters(of: machine),
            case .contentOfImport = key
        else { return }
        let dictionary = tracer.load(from: machine[x: SwiftRegister.context], in: machine)
        observer.didSet(key, to: value, in: dictionary, by: call, in: machine)
    }

    private func entryInRegisters(of machine: Machine) -> (key: Value, value: Value)? {
        let (first, second) = (machine[x: 0], machine[x: 1])
        var key = stringKey(second, machine[x: 2]) ?? objectKey(second)
        if case .local = second {
            key = self.key(at: second, words: 2, in: machine) ?? self.key(at: second, words: 1, in: machine)
        }
        guard let key else { return nil }
        guard case .local = first else { return (key, first) }
        return (key, value(at: first, words: Self.wordsInAny, in: machine) ?? tracer.load(from: first, in: machine))
    }

    private func words(_ count: Int, after pointer: Value) -> Value {
        pointer.advanced(by: UInt64(count * LoadedImage.pointerSize))
    }

    private func key(at pointer: Value, words: Int, in machine: Machine) -> Value? {
        let first = tracer.element(0, of: pointer, in: machine)
        guard words > 1 else { return objectKey(first) }
        let string = stringKey(first, tracer.element(1, of: pointer, in: machine))
        return words == 2 ? string : string ?? objectKey(first)
    }

    private func objectKey(_ word: Value) -> Value? { tracer.dictionaryKey(word) }

    private func stringKey(_ first: Value, _ second: Value) -> Value? {
        switch tracer.content(ofString: first, second) {
        case .known(let text): text.isWhole ? tracer.value(of: text) : nil
        case .unknown(let value): first == second ? tracer.dictionaryKey(value) : nil
        }
    }

    /// Nil if the words cannot be a value of that size.
    private func value(at pointer: Value, words: Int, in machine: Machine) -> Value? {
        let first = tracer.element(0, of: pointer, in: machine)
        let second = tracer.element(1, of: pointer, in: machine)
        guard words == Self.wordsInAny else {
            return words == 1 ? first : tracer.words(of: tracer.content(ofString: first, second), as: .object).0
        }
        let type = tracer.element(Self.typeInAny, of: pointer, in: machine)
        guard type != .unknown else { return nil }
        let name = tracer.nameOfImport(behind: type) ?? .empty
        if let integer = Self.integerSizes.first(where: { integer in name.equals(integer.type) }) {
            let number = tracer.load(from: pointer, size: integer.size, in: machine)
            return number.number.map(Value.boxed) ?? .undecided(number, .unknown)
        }
        if name.equals("$sSSN") { return tracer.words(of: tracer.content(ofString: first, second), as: .object).0 }
        if name.equals("$s10Foundation4DataVN") {
            return tracer.words(of: tracer.content(ofData: first, second, in: machine), as: .object).0
        }
        return first
    }
}

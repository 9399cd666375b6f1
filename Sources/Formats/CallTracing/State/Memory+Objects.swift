/// What a path has stored in abstract objects, whose other content is not known.
extension Memory {
    struct Field: Equatable {
        let object: AbstractObject.ID
        let offset: Int32
        let size: Int
        var value: Value
    }

    private static let maxFields = 24
    private static let maxDictionaries = 8

    func value(at pointer: Value.Symbol, size: Int) -> Value? {
        guard let field = fields.last(where: { field in field.overlaps(pointer, size: size) }) else { return nil }
        guard field.offset == pointer.offset, size <= field.size else { return .unknown }
        return field.value.masked(by: Self.mask(ofSize: size))
    }

    mutating func store(_ value: Value, at pointer: Value.Symbol, size: Int) {
        guard pointer.object != AbstractObject.anonymousID else { return }
        fields.removeAll { field in field.overlaps(pointer, size: size) }
        if fields.count == Self.maxFields { fields.removeFirst() }
        let stored = value.masked(by: Self.mask(ofSize: size))
        fields.append(Field(object: pointer.object, offset: pointer.offset, size: size, value: stored))
    }

    subscript(dictionary object: AbstractObject.ID) -> AbstractDictionary? {
        get { dictionaries.first { dictionary in dictionary.object == object } }
        set {
            dictionaries.removeAll { dictionary in dictionary.object == object }
            guard let newValue else { return }
            if dictionaries.count == Self.maxDictionaries { dictionaries.removeFirst() }
            dictionaries.append(newValue)
        }
    }

    mutating func joinObjects(with other: Memory, in sets: inout ValueSets) {
        if fields != other.fields { fields.removeAll { field in !other.fields.contains(field) } }
        guard dictionaries != other.dictionaries else { return }
        dictionaries = dictionaries.compactMap { dictionary in
            other[dictionary: dictionary.object].map { theirs in dictionary.joined(with: theirs, in: &sets) }
        }
    }
}

extension Memory.Field {
    fileprivate func overlaps(_ pointer: Value.Symbol, size otherSize: Int) -> Bool {
        object == pointer.object && Int(offset) < Int(pointer.offset) + otherSize
            && Int(pointer.offset) < Int(offset) + size
    }
}

/// The entries that a path has put in an `NSDictionary`, a `CFDictionary` or a Swift dictionary.
package struct AbstractDictionary: Equatable {
    package struct Entry: Equatable {
        /// A string of the constant pool, or an imported constant.
        package let key: Value
        /// Nil, which is the number 0, stands for an entry that is absent.
        package var value: Value
    }

    static let maxEntries = 256

    var object: AbstractObject.ID
    package internal(set) var entries: [Entry] = []
    /// False if it may have entries that were not seen.
    package internal(set) var isComplete: Bool

    subscript(key: Value) -> Value {
        get { entries.first { entry in entry.key == key }?.value ?? (isComplete ? .number(0) : .unknown) }
        set {
            if let index = entries.firstIndex(where: { entry in entry.key == key }) {
                entries[index].value = newValue
            } else if entries.count < Self.maxEntries {
                entries.append(Entry(key: key, value: newValue))
            } else {
                isComplete = false
            }
        }
    }

    fileprivate func joined(with other: AbstractDictionary, in sets: inout ValueSets) -> AbstractDictionary {
        var joined = self
        for entry in entries + other.entries { joined[entry.key] = sets.join(self[entry.key], other[entry.key]) }
        if !other.isComplete { joined.isComplete = false }
        return joined
    }
}

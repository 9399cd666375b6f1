/// What the analyses have learnt about a file, a bundle or an input: at most one value of each type.
///
/// Each analysis stores its facts under its own types, so the model does not depend on any analysis.
@usableFromInline package struct Facts: Sendable {
    @usableFromInline struct Entry: Sendable {
        @usableFromInline let type: ObjectIdentifier
        @usableFromInline let value: any Sendable

        @usableFromInline init(type: ObjectIdentifier, value: any Sendable) {
            self.type = type
            self.value = value
        }
    }

    /// There are only a few, and searching them is faster than hashing a key.
    @usableFromInline var entries: [Entry] = []

    package init() {}

    package var isEmpty: Bool { entries.isEmpty }

    /// Inlined, since unspecialised generic code would copy each value through the runtime.
    @inlinable package subscript<Value: Sendable>(type: Value.Type) -> Value? {
        get { index(of: ObjectIdentifier(type)).flatMap { index in entries[index].value as? Value } }
        set {
            if let index = index(of: ObjectIdentifier(type)) { entries.remove(at: index) }
            if let newValue { entries.append(Entry(type: ObjectIdentifier(type), value: newValue)) }
        }
    }

    @inlinable func index(of type: ObjectIdentifier) -> Int? {
        entries.indices.first { index in entries[index].type == type }
    }
}

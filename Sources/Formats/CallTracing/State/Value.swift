/// An abstract value: what is known about a register or a memory cell. `unknown` is the top of the lattice.
package enum Value: Hashable, Sendable {
    case unknown
    /// Unknown too, but the observer may choose which way a branch on it goes.
    case either
    /// A plain number, or an address of the image or of the constant pool.
    case number(UInt64)
    /// A pointer to the stack or to memory that the path allocated. `Memory` makes up the addresses.
    case local(UInt64)
    /// The address of an import, by its index.
    case imported(Int)
    /// What an imported variable holds, such as a framework's string constant.
    case contentOfImport(Int)
    /// An `NSNumber`.
    case boxed(UInt64)
    /// A string or data object that a call made, by its index in the constant pool.
    case text(Int)
    /// An object to which the observer has given a meaning. Code that is not followed is assumed only to copy it.
    case token(Int)
    /// The same, but such code may replace it in a variable.
    case replaceableToken(Int)
    /// An unknown value with an identity and a known source, such as a parameter or the result of a call.
    case symbol(Symbol)
    /// An unknown value that was computed from an abstract object. It may become known when that object does.
    case derived(from: AbstractObject.ID)
    /// The join of different values, by its index in `ValueSets`. Only the lowest `bits` of each member count.
    case oneOf(Int32, bits: UInt8)

    package struct Symbol: Hashable, Sendable {
        package let object: AbstractObject.ID
        /// For a pointer into the object.
        package var offset: Int32 = 0
        var isNonNull = false
    }

    package var number: UInt64? {
        guard case .number(let number) = self else { return nil }
        return number
    }

    /// The abstract object that this value is.
    package var object: AbstractObject.ID? {
        guard case .symbol(let symbol) = self, symbol.offset == 0 else { return nil }
        return symbol.object
    }

    /// The abstract object that this value is, points into or was computed from.
    package var source: AbstractObject.ID? {
        switch self {
        case .symbol(let symbol): symbol.object
        case .derived(let object): object
        default: nil
        }
    }

    /// Whether it means the same in every trace of the image.
    package var isConstant: Bool {
        switch self {
        case .number, .imported, .contentOfImport, .boxed, .text: true
        default: false
        }
    }

    package var isLocal: Bool {
        if case .local = self { true } else { false }
    }

    /// Whether it is surely not nil, though its bits are not known.
    var isPointer: Bool {
        switch self {
        case .unknown, .either, .number, .derived, .oneOf: false
        case .local, .imported, .contentOfImport, .boxed, .text, .token, .replaceableToken: true
        case .symbol(let symbol): symbol.isNonNull
        }
    }

    /// Its bits under the mask. A part of a pointer means nothing.
    package func masked(by mask: UInt64) -> Value {
        guard mask != .max else { return self }
        switch self {
        case .number(let number): return .number(number & mask)
        case .either: return .either
        case .oneOf(let index, let bits) where mask & (mask + 1) == 0:
            return .oneOf(index, bits: min(bits, UInt8(mask.nonzeroBitCount)))
        default: return .undecided(self, self)
        }
    }

    /// A pointer that many bytes further on.
    package func advanced(by distance: UInt64) -> Value {
        guard distance != 0 else { return self }
        switch self {
        case .number(let number):
            return .number(number &+ distance)
        case .local(let address):
            return .local(address &+ distance)
        case .symbol(var symbol):
            guard let offset = Int32(exactly: Int64(symbol.offset) &+ Int64(bitPattern: distance)) else { break }
            symbol.offset = offset
            return .symbol(symbol)
        case .unknown, .derived:
            // The offset alone identifies an instance variable.
            guard Variable.markerOffsets.contains(distance) else { break }
            return .symbol(Symbol(object: AbstractObject.anonymousID, offset: Int32(distance)))
        default:
            break
        }
        return .undecided(self, self)
    }

    /// The result of an operation on two values that cannot be computed.
    static func undecided(_ left: Value, _ right: Value) -> Value {
        if let source = left.source ?? right.source { return .derived(from: source) }
        switch (left, right) {
        case (.unknown, _), (_, .unknown), (.oneOf, _), (_, .oneOf): return .unknown
        case (.either, _), (_, .either): return .either
        default: return .unknown
        }
    }
}

/// Whether a test holds.
enum Answer: Equatable {
    case known(Bool)
    case either
    /// With the abstract object on which the answer depends, if there is one.
    case unknown(AbstractObject.ID?)

    init(undecided value: Value) {
        self = value == .either ? .either : .unknown(value.source)
    }

    /// Whether two values are the same. Different constants of a framework differ, and no pointer is nil.
    init(equalityOf left: Value, _ right: Value) {
        switch (left, right) {
        case (.number(let first), .number(let second)), (.local(let first), .local(let second)):
            self = .known(first == second)
        case (.contentOfImport(let first), .contentOfImport(let second)):
            self = .known(first == second)
        case (let pointer, .number(0)) where pointer.isPointer, (.number(0), let pointer) where pointer.isPointer:
            self = .known(false)
        default:
            self.init(undecided: .undecided(left, right))
        }
    }

    var negated: Answer {
        guard case .known(let holds) = self else { return self }
        return .known(!holds)
    }

    var value: Value {
        switch self {
        case .known(let holds): .number(holds ? 1 : 0)
        case .either: .either
        case .unknown(let source): source.map(Value.derived) ?? .unknown
        }
    }
}

import ARM64
import LoadedCode

/// Loads and stores.
extension Exploration {
    /// Eight bytes that went to memory, by the register that pointed there.
    struct Store {
        let base: Int
        let offset: UInt64
        let value: Value
    }

    /// The halves of a string are stored within this many stores of each other.
    private static let storesRemembered = 8
    private static let wordSize = LoadedImage.pointerSize

    func perform(_ transfer: Transfer, in machine: inout Machine) {
        var (base, index) = (machine[transfer.base], machine.value(of: transfer.offset))
        // The two registers of an address may come in either order.
        if index.number == nil, base.number.map(Variable.markerOffsets.contains) == true {
            swap(&base, &index)
        }
        let offset = index.number
        let moved = offset.map(base.advanced) ?? (index.source ?? base.source).map(Value.derived) ?? .unknown
        let first = transfer.indexing == .after ? base : moved
        let size = UInt64(transfer.size)

        if transfer.isLoad {
            if let second = transfer.second { load(second, by: transfer, from: first.advanced(by: size), in: &machine) }
            load(transfer.first, by: transfer, from: first, in: &machine)
        } else if let offset {
            store(transfer.first, by: transfer, at: first, offset: offset, in: &machine)
            if let second = transfer.second {
                store(second, by: transfer, at: first.advanced(by: size), offset: offset &+ size, in: &machine)
            }
        } else {
            spend(machine.memory.forgetWhatChanges(through: [base]))
            if base.number != nil { store(.unknown, at: base, size: transfer.size, in: &machine) }
        }
        if transfer.indexing != .offset { machine[transfer.base] = moved }
    }

    /// Stores a value, and tells the observer if other functions can see it.
    func store(_ value: Value, at pointer: Value, size: Int = LoadedImage.pointerSize, in machine: inout Machine) {
        switch pointer {
        case .number, .symbol: observer.didStore(value, at: pointer, size: size, node: node, in: machine)
        default: break
        }
        tracer.store(value, at: pointer, size: size, in: &machine)
    }

    private func load(_ register: Register, by transfer: Transfer, from pointer: Value, in machine: inout Machine) {
        var value = tracer.load(from: pointer, size: min(transfer.size, Self.wordSize), in: machine)
        if transfer.isVector {
            let high = transfer.size > Self.wordSize ? tracer.element(1, of: pointer, in: machine) : .number(0)
            var copy = Machine.VectorCopy(register: register.index, low: value, high: high)
            for size in [4, 2, 1] where copy.low == .unknown && pointer.isLocal && size < transfer.size {
                let part = tracer.load(from: pointer, size: size, in: machine)
                if part.number != nil { copy = .init(register: register.index, low: part, high: high, lowSize: size) }
            }
            machine[vector: register.index] = copy
            return
        }
        if transfer.isSigned, let number = value.number {
            value = .number(number.signExtended(from: transfer.size * UInt8.bitWidth))
        }
        machine[register] = value
    }

    private func store(
        _ register: Register, by transfer: Transfer, at pointer: Value, offset: UInt64, in machine: inout Machine
    ) {
        if transfer.isVector {
            let copy = machine[vector: register.index]
            let size = min(transfer.size, Self.wordSize)
            if let copy, copy.lowSize < size { store(.unknown, at: pointer, size: size, in: &machine) }
            store(copy?.low ?? .unknown, at: pointer, size: min(size, copy?.lowSize ?? size), in: &machine)
            guard transfer.size > Self.wordSize else { return }
            store(copy?.high ?? .unknown, at: pointer.advanced(by: UInt64(Self.wordSize)), in: &machine)
            return
        }
        let value = machine[register]
        store(value, at: pointer, size: transfer.size, in: &machine)
        if tracer.mode == .strings, transfer.size == Self.wordSize, value.number != nil {
            noteHalfOfString(Store(base: transfer.base.index, offset: offset, value: value))
        }
    }

    /// Two words make a string if they go to neighbouring places of one object, whatever that object is.
    private func noteHalfOfString(_ store: Store) {
        let distance = UInt64(Self.wordSize)
        for earlier in recentStores where earlier.base == store.base {
            if earlier.offset &+ distance == store.offset { tracer.noteSmallString(earlier.value, store.value) }
            if store.offset &+ distance == earlier.offset { tracer.noteSmallString(store.value, earlier.value) }
        }
        if recentStores.count == Self.storesRemembered { recentStores.removeFirst() }
        recentStores.append(store)
    }
}

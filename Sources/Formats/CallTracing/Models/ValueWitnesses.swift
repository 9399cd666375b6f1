import CheckedBytes
import LoadedCode

/// Swift does not know the layout of a framework's type, such as `URL`. It copies such a value through the type's value
/// witness table. The tracer represents the value by one word, which holds an abstract object.
private enum WitnessTable {
    /// From the type's metadata.
    static let offset: Int32 = -8
    /// `initializeWithCopy`, `assignWithCopy`, `initializeWithTake` and `assignWithTake`.
    static let copyOffsets: ClosedRange<Int32> = 16...40
    static let flagsOffsets: Range<Int32> = 80..<84
    /// Aligned to eight bytes, and stored in its buffer without an allocation.
    static let assumedFlags: UInt64 = 7
}

extension Tracer {
    /// Nil unless the pointer leads to such a table, or into one.
    func valueWitness(at pointer: Value.Symbol, size: Int) -> Value? {
        let key = ObjectTable.Key.field(of: pointer.object, offset: pointer.offset)
        switch objects[pointer.object] {
        case _ where pointer.offset == WitnessTable.offset && image.hasSwift:
            return symbol(for: key, isNonNull: true) { .witnessTable }
        case .witnessTable where WitnessTable.flagsOffsets.contains(pointer.offset):
            return .number(pointer.offset == WitnessTable.flagsOffsets.lowerBound ? WitnessTable.assumedFlags : 0)
        case .witnessTable:
            return symbol(for: key) { .witness(offset: pointer.offset) }
        default:
            return nil
        }
    }
}

extension Exploration {
    /// Returns false, and changes nothing, unless the callee copies an abstract object that a call has returned.
    func applyWitness(_ callee: Value, to machine: inout Machine) -> Bool {
        guard let object = callee.object, case .witness(let offset) = tracer[object],
            WitnessTable.copyOffsets.contains(offset)
        else { return false }
        let (destination, source) = (machine[x: 0], machine[x: 1])
        // An element of an array stands for the call that returned the array.
        let copied =
            source.source.map { array in .symbol(Value.Symbol(object: array)) }
            ?? tracer.load(from: source, in: machine)
        guard let origin = copied.object else { return false }
        switch tracer[origin] {
        case .result where source.source == nil, .variable where source.source == nil: break
        case .result(let result) where result.annotation != nil: break
        default: return false
        }
        store(copied, at: destination, in: &machine)
        machine.finishCall(returning: destination)
        return true
    }
}

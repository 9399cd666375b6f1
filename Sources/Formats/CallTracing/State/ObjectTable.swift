/// The abstract objects of the current trace, and those of earlier traces that were kept.
struct ObjectTable {
    /// What makes two objects of one trace the same.
    enum Key: Hashable {
        /// By its register, or by the made-up address of its stack slot.
        case parameter(UInt64)
        case variable(Variable, base: AbstractObject.ID?)
        case field(of: AbstractObject.ID, offset: Int32)
        /// `context` stands for the chain of calls that led to the instruction.
        case site(UInt64, context: UInt64, annotation: Int?)
    }

    private var objects: [AbstractObject] = [.anonymous]
    private var keptCount = 1
    private var idByKey: [Key: AbstractObject.ID] = [:]

    subscript(id: AbstractObject.ID) -> AbstractObject { objects[Int(id)] }

    func id(for key: Key) -> AbstractObject.ID? { idByKey[key] }

    mutating func add(_ object: AbstractObject, for key: Key) -> AbstractObject.ID {
        let id = AbstractObject.ID(objects.count)
        idByKey[key] = id
        objects.append(object)
        return id
    }

    /// Makes the ids that were given out so far stay valid in later traces.
    mutating func keepAll() {
        keptCount = objects.count
    }

    mutating func startTrace() {
        objects.removeLast(objects.count - keptCount)
        idByKey = [:]
    }
}

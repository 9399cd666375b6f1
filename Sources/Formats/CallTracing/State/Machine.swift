import ARM64

/// The abstract state at one point of one path.
package struct Machine: Equatable {
    /// A call that is being followed.
    package struct Frame: Hashable {
        /// The calling instruction.
        package let site: UInt64
        /// After a tail call, the caller returns too.
        let isTailCall: Bool
        package let caller: Range<UInt64>
        /// Set if the tracer runs a closure in place of the call that receives it. These are the values of x20 and x22
        /// to restore afterwards.
        var savedContexts: [Value]?
    }

    /// What is known about the condition flags.
    enum FlagState: Equatable {
        case exactly(Flags)
        /// One question has an answer, and no other.
        case answering(Condition.Question, Bool)
        case either
        /// With the abstract object that they depend on, and whether that object was compared with nil.
        case unknown(AbstractObject.ID? = nil, isNullTest: Bool = false)
    }

    /// Compilers copy strings, small structures and arrays through vector registers.
    struct VectorCopy: Equatable {
        let register: Int
        let low: Value
        let high: Value
        /// How many bytes of `low` are known. Swift copies a `Bool` in an `Any` together with the unused bytes after it.
        var lowSize = MemoryLayout<UInt64>.size
    }

    package static let argumentRegisters = 0..<8

    /// A call may change the registers below this one.
    private static let firstPreservedRegister = 18
    private static let maxVectors = 4

    package internal(set) var address: UInt64
    package internal(set) var function: Range<UInt64>
    package internal(set) var frames: [Frame] = []
    var flags = FlagState.unknown()
    var memory = Memory()
    /// Only the latest few to be loaded are known.
    private var vectors: [VectorCopy] = []
    private var registers = [Value](repeating: .unknown, count: Register.count)
    /// The observer's own state on this path.
    package var note = Value.number(0)

    init(atStartOf function: Range<UInt64>) {
        address = function.lowerBound
        self.function = function
        registers[Register.zero.index] = .number(0)
        self[.stackPointer] = .local(Memory.stackStart)
    }

    /// The starts of the functions that the path is in, from the traced one down.
    package var callChain: [UInt64] { frames.map(\.caller.lowerBound) + [function.lowerBound] }

    /// The register x0, x1 and so on.
    package subscript(x index: Int) -> Value {
        get { registers[index] }
        set { registers[index] = newValue }
    }

    package var stackPointer: Value { self[.stackPointer] }

    subscript(register: Register) -> Value {
        get { registers[register.index].masked(by: register.mask) }
        set { if !register.isZero { registers[register.index] = newValue.masked(by: register.mask) } }
    }

    subscript(vector register: Int) -> VectorCopy? {
        get { vectors.first { copy in copy.register == register } }
        set {
            if !vectors.isEmpty { vectors.removeAll { copy in copy.register == register } }
            guard let newValue, newValue.low != .unknown || newValue.high != .unknown else { return }
            if vectors.count == Self.maxVectors { vectors.removeFirst() }
            vectors.append(newValue)
        }
    }

    /// Whether one of the registers holds a value that passes the test, or points to one.
    package func reaches(from registers: [Int], _ test: (Value) -> Bool) -> Bool {
        memory.reaches(from: registers.map { register in self[x: register] }, test)
    }

    package func dictionary(_ value: Value) -> AbstractDictionary? {
        value.object.flatMap { object in memory[dictionary: object] }
    }

    func moved(to address: UInt64) -> Machine {
        var machine = self
        machine.address = address
        return machine
    }

    /// What any call does. `second` is for results of two words.
    mutating func finishCall(returning first: Value, _ second: Value = .unknown) {
        for index in 0..<Self.firstPreservedRegister { registers[index] = .unknown }
        flags = .unknown()
        vectors = []
        registers[0] = first
        registers[1] = second
    }

    /// Widens this state so that it also covers the other.
    mutating func join(with other: Machine, in sets: inout ValueSets) {
        for index in registers.indices where registers[index] != other.registers[index] {
            registers[index] = sets.join(registers[index], other.registers[index])
        }
        if flags != other.flags { flags = .unknown() }
        if note != other.note { note = .unknown }
        if vectors != other.vectors { vectors = [] }
        memory.join(with: other.memory, in: &sets)
    }

    func answer(to test: Instruction.Test) -> Answer {
        switch test {
        case .flags(let condition): answer(to: condition)
        case .isClear(let register, let mask): hasNoBits(register, of: mask)
        case .isSet(let register, let mask): hasNoBits(register, of: mask).negated
        }
    }

    func answer(to condition: Condition) -> Answer {
        if condition.question == .always { return .known(true) }
        switch flags {
        case .exactly(let flags): return .known(condition.holds(for: flags))
        case .answering(condition.question, let answer): return .known(answer != condition.isNegated)
        case .either: return .either
        case .answering: return .unknown(nil)
        case .unknown(let source, _): return .unknown(source)
        }
    }

    /// If the test compares an abstract object with nil: that object, and whether the test holds when it is nil.
    func nullTest(in test: Instruction.Test) -> (object: AbstractObject.ID, holdsIfNull: Bool)? {
        switch (test, flags) {
        case (.isClear(let register, .max), _):
            self[register].object.map { object in (object, true) }
        case (.isSet(let register, .max), _):
            self[register].object.map { object in (object, false) }
        case (.flags(let condition), .unknown(let object?, isNullTest: true)) where condition.question == .equal:
            (object, !condition.isNegated)
        default:
            nil
        }
    }

    private func hasNoBits(_ register: Register, of mask: UInt64) -> Answer {
        Answer(equalityOf: self[register].masked(by: mask), .number(0))
    }
}

import CallTracing
import CheckedBytes
import LoadedCode

/// The stores to one variable, and the calls that receive its address and so may store anything.
struct StoreSinks: Sinks {
    struct Store: Hashable {
        let value: Value
        /// False if the store only has the right offset, in an object whose class is not known.
        let isCertain: Bool
    }

    typealias Payload = Store

    let variable: Variable
    let watched: WatchedCalls
    let tracer: Tracer

    func events(storing value: Value, at pointer: Value, size: Int, in machine: Machine) -> [Event] {
        guard let (offset, isCertain) = offset(of: pointer), offset < variable.size, offset + size > 0 else {
            return []
        }
        return tracer.members(of: value).map { member in
            // One store may also cover the variable's neighbours.
            let covers = offset <= 0 && offset + size >= variable.size
            var part = covers && offset == 0 ? member : .unknown
            if covers, let number = member.number { part = .number(number >> (-8 * offset)) }
            return event(
                part.masked(by: .max >> (64 - 8 * min(variable.size, LoadedImage.pointerSize))), isCertain: isCertain)
        }
    }

    func events(at call: Call, in machine: Machine) -> [Event] {
        if call.isModelled {
            return call.destination(in: machine).map(isAddress) == true ? [event(.unknown, isCertain: false)] : []
        }
        // Swift's getters, and the APIs whose arguments rules ask about, only read.
        let isWatched = watched.rows(of: call).contains { row in watched.table.rows[row].extent != .location }
        guard !isWatched, !(call.name.starts(with: "$s") && call.name.ends(with: "vg")) else { return [] }
        var registers = Array(Machine.argumentRegisters)
        if call.mayBeSwift { registers += [SwiftRegister.result, SwiftRegister.context] }
        return registers.contains { register in isAddress(machine[x: register]) }
            ? [event(.unknown, isCertain: false)] : []
    }

    func needsCallee(from machine: Machine) -> Bool {
        Machine.argumentRegisters.contains { register in isAddress(machine[x: register]) }
    }

    private func isAddress(_ value: Value) -> Bool {
        guard let (offset, isCertain) = offset(of: value) else { return false }
        return isCertain && (0..<variable.size).contains(offset)
    }

    /// How far the pointer is from the variable's start. Nil if it surely points elsewhere.
    private func offset(of pointer: Value) -> (offset: Int, isCertain: Bool)? {
        switch (variable, pointer) {
        case (.global(let address, _), .number(let target)):
            return Int32(exactly: Int64(bitPattern: target &- address)).map { offset in (Int(offset), true) }
        case (.instanceVariable(let index, let inner, _), .symbol(let symbol)):
            let variables = tracer.image.classes.metadata.variables
            guard case .instanceVariable(let other, let otherInner, _) = tracer.instanceVariable(at: symbol, size: 1)
            else {
                // A block has `self` as a captured value, whose class is not known.
                let mayBeOwn = tracer.image.classes.hasStaticLayout(variables[index].owner) && symbol.offset != 0
                return mayBeOwn ? (Int(symbol.offset) - variables[index].offset - inner, false) : nil
            }
            guard variables[other].owner == variables[index].owner else { return nil }
            return (variables[other].offset + otherInner - variables[index].offset - inner, true)
        default:
            return nil
        }
    }

    private func event(_ value: Value, isCertain: Bool) -> Event {
        var stored = value.isConstant ? value : .unknown
        if let object = value.object, case .result(let result) = tracer[object], result.target == nil {
            tracer.keepObjects()
            stored = value
        }
        return Event(
            sink: 0, name: .empty, payload: Store(value: stored, isCertain: isCertain),
            dependencies: isCertain ? tracer.dependencies(of: value) : [])
    }
}

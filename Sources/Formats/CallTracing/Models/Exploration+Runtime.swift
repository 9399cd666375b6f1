import ARM64
import CheckedBytes
import LoadedCode

/// The effects that runtime-functions.yaml lists, apart from those on strings, dictionaries and closures.
extension Exploration {
    /// The one or two words that a call returns.
    typealias Words = (Value, Value)

    private static let countInArray: UInt64 = 16
    private static let elementsInArray: UInt64 = 32
    /// A static object has no stated size. No key or table of settings is larger.
    private static let maxStaticObjectSize: UInt64 = 4096

    /// Returns false, and changes nothing, if the effect of the call is not known.
    func applyRuntime(_ call: Call, to machine: inout Machine) -> Bool {
        if call.runtime?.effect == .keepsRegisters { return true }
        if call.isMessage, machine[x: 0] == .number(0) {
            // A message to nil does nothing, and returns zero.
            machine.finishCall(returning: .number(0))
            return true
        }
        if let runtime = call.runtime { return apply(runtime, for: call, to: &machine) }
        guard tracer.mode == .values, case .local(let address) = call.callee,
            let function = tracer.functions.function(containing: address)
        else { return false }
        let candidates = tracer.callees.specializations(matching: function)
        if candidates.contains(where: { runtime in apply(runtime, for: call, to: &machine) }) { return true }
        noteEntriesInUnrecognisedRoutine(call, in: machine)
        return false
    }

    /// Each allocating instruction has one object for each chain of calls, which a loop uses again.
    func allocate(above start: UInt64 = Memory.heapStart, in machine: inout Machine) -> Value {
        let key = Allocation(site: machine.address, context: machine.callContext, region: start)
        let address = allocations[key] ?? start + UInt64(allocations.count) * Memory.objectSize
        guard allocations.count < Self.maxAllocations || allocations[key] != nil else { return .unknown }
        allocations[key] = address
        machine.memory.forget(address..<address + Memory.objectSize)
        return .local(address)
    }

    private func apply(_ runtime: RuntimeFunction, for call: Call, to machine: inout Machine) -> Bool {
        let words: Words?
        switch runtime.effect {
        case .converts, .decodesBase64, .decodesHex, .hashes, .makesEmptyString, .extends, .appends, .formats,
            .describesInteger,
            .measures, .copiesBytes,
            .fillsBytes, .comparesStrings, .comparesIndirectly:
            words = applyToStrings(runtime, for: call, in: &machine)
        case .makesDictionary, .makesDictionaryOfArrays, .makesDictionaryOfVarargs, .makesSwiftDictionary, .setsEntry,
            .setsEntryIfAbsent,
            .setsSwiftEntry, .removesEntry, .addsEntries:
            let result = tracer.mode == .values ? applyToDictionaries(runtime, for: call, in: &machine) : nil
            words = result.map { result in (result, .unknown) }
        case .allocatesArray:
            let array = allocate(in: &machine)
            store(machine[x: 0], at: array.advanced(by: Self.countInArray), in: &machine)
            words = (array, array.advanced(by: Self.elementsInArray))
        default:
            words = result(of: runtime, for: call, in: &machine).map { result in (result, .unknown) }
        }
        guard let (first, second) = words else { return false }
        machine.finishCall(returning: first, second)
        return true
    }

    private func result(of runtime: RuntimeFunction, for call: Call, in machine: inout Machine) -> Value? {
        let first = machine[x: runtime.register(0)]
        let second = machine[x: runtime.register(1)]
        switch runtime.effect {
        case .harmless:
            return .unknown
        case .checksSystemVersion:
            return observer.resultOfSystemCheck
        case .returns:
            return first
        case .returnsRegisterInName:
            let number = call.name.lastIndex(of: "x").flatMap { index in Int(call.name.slice(from: index + 1).text) }
            guard let number, (0..<Register.zero.index).contains(number) else { return nil }
            return machine[x: number]
        case .returnsNil:
            return .number(0)
        case .returnsNull:
            return object(.constant(name: "kCFNull"), madeBy: call, in: machine)
        case .returnsClass:
            guard case .own(let owner, _, true) = tracer.receiver(first) else {
                return first.number == nil ? nil : first
            }
            return object(.receiver(owner: owner, isClassObject: true), madeBy: call, in: machine)
        case .copies:
            return copy(of: first, by: call, in: &machine)
        case .stores:
            store(second, at: first, in: &machine)
            return second
        case .loads:
            return tracer.load(from: first.advanced(by: runtime.offset), in: machine)
        case .subtracts:
            guard let start = first.number, let end = second.number else { return .undecided(first, second) }
            return .number(end &- start)
        case .storesProperty:
            guard let offset = second.number else { return nil }
            store(machine[x: runtime.register(2)], at: first.advanced(by: offset), in: &machine)
            return .unknown
        case .loadsProperty:
            return second.number.map { offset in tracer.load(from: first.advanced(by: offset), in: machine) }
        case .copiesIndirectly:
            for index in 0..<2 {
                let word = tracer.element(index, of: second, in: machine)
                store(word, at: first.advanced(by: UInt64(index * LoadedImage.pointerSize)), in: &machine)
            }
            return .unknown
        case .makesInstance:
            let instance = result(of: call, target: nil, annotation: nil, in: machine)
            if tracer.mode == .values, tracer.importedClass(of: first)?.ends(with: "Dictionary") == true {
                startDictionary(instance, in: &machine)
            }
            return instance
        case .initializes:
            // One with arguments may return nil, and that can be how it refuses a bad one.
            return call.name.ends(with: ":") && call.superContext == nil ? nil : first
        case .allocates:
            return allocate(in: &machine)
        case .allocatesTaskFrame:
            return allocate(above: Memory.taskFramesStart, in: &machine)
        case .initializesStaticObject:
            if let start = first.number, start < AddressSpace.addressLimit, !tracer.isConstant(start) {
                noteStaticObject(at: start)
            }
            return first
        case .boxes:
            return boxed(first)
        case .unboxes:
            return tracer.unboxed(first, in: machine).map(Value.number) ?? first.source.map(Value.derived)
        default:
            return nil
        }
    }

    private func object(_ object: AbstractObject, madeBy call: Call, in machine: Machine) -> Value {
        guard tracer.mode == .values else { return .unknown }
        return tracer.symbol(for: .site(call.site, context: machine.callContext, annotation: nil), isNonNull: true) {
            object
        }
    }

    private func boxed(_ value: Value) -> Value {
        let members = tracer.members(of: value).map { member in
            member.number.map(Value.boxed) ?? .undecided(member, .unknown)
        }
        return members.dropFirst().reduce(members[0]) { joined, member in tracer.sets.join(joined, member) }
    }

    func copy(of original: Value, by call: Call, in machine: inout Machine) -> Value {
        if call.name.equals("mutableCopy"), let text = tracer.text(original) {
            return tracer.value(of: TracedText(bytes: text.bytes, isWhole: false))
        }
        let entries = tracer.mode == .values ? tracer.dictionary(original, in: machine) : nil
        guard tracer.mode == .values, original.object != nil || entries != nil else { return original }
        let key = ObjectTable.Key.site(
            call.site, context: machine.callContext, annotation: original.object.map(Int.init))
        let copy = tracer.symbol(for: key) { .copy(of: original.object ?? AbstractObject.anonymousID) }
        if var entries, let object = copy.object {
            entries.object = object
            machine.memory[dictionary: object] = entries
            if original.object == nil { noteEntries(of: entries, in: copy, by: call, in: machine) }
        }
        return copy
    }

    /// An array of bytes has a known size. Anything else is taken to be no larger than its header and a few words.
    private func noteStaticObject(at start: UInt64) {
        let count = tracer.initialValue(at: start + Self.countInArray, size: LoadedImage.pointerSize)?.number ?? 0
        let size = Self.elementsInArray + (count <= Self.maxStaticObjectSize ? count : 0)
        spend(tracer.staticObjects.count)
        tracer.staticObjects.append(start..<start + size)
    }
}

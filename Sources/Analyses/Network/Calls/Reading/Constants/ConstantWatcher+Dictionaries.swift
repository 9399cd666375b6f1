import CallTracing
import CheckedBytes
import LoadedCode

/// Finds `kCFStreamSSLValidatesCertificateChain` with a false value among what goes into a dictionary.
extension ConstantWatcher {
    /// No dictionary of TLS settings has more.
    private static let maxEntries = 16
    /// The words of an array of pairs that are looked at, with its header.
    private static let wordsInLiteral = 40
    /// An `Any` has three words for its value, and then its type.
    private static let typeInExistential = 3
    private static let booleanType: StaticString = "$sSbN"

    func turnsValidationOff(_ layout: CallOfInterest.Entries, in machine: Machine) -> Bool {
        switch layout {
        case .one(let key, let value):
            return isKey(machine[x: key]) && isFalse(machine[x: value])
        case .arrays(let keys, let values, let count):
            let count = Int(min(machine[x: count].number ?? 0, UInt64(Self.maxEntries)))
            return (0..<count).contains { index in
                isKey(tracer.element(index, of: machine[x: keys], in: machine))
                    && isFalse(tracer.element(index, of: machine[x: values], in: machine))
            }
        case .valuesAndKeys:
            var value = machine[x: 2]
            for index in 0..<Self.maxEntries where value != .number(0) {
                if isKey(tracer.variadicArgument(2 * index, in: machine)), isFalse(value) { return true }
                value = tracer.variadicArgument(2 * index + 1, in: machine)
            }
            return false
        case .swift:
            return setsEntryInSwift(machine) || isLiteralInSwift(machine[x: 0], in: machine)
        }
    }

    /// The value comes first and the key after it, each in a register or behind a pointer.
    private func setsEntryInSwift(_ machine: Machine) -> Bool {
        let key = machine[x: 1]
        guard isKey(key) || isKey(tracer.load(from: key, in: machine)) else { return false }
        return isFalse(machine[x: 0]) || holdsFalse(machine[x: 0], in: machine)
    }

    /// A literal is an array in which each value follows its key, be that of one word or of two.
    private func isLiteralInSwift(_ array: Value, in machine: Machine) -> Bool {
        guard case .local = array, tracer.image.work.spend(Self.wordsInLiteral) else { return false }
        return (0..<Self.wordsInLiteral).contains { index in
            let next = array.advanced(by: UInt64((index + 1) * LoadedImage.pointerSize))
            return isKey(tracer.element(index, of: array, in: machine)) && holdsFalse(next, in: machine)
        }
    }

    /// The constant holds its own name, so a literal serves as well.
    private func isKey(_ value: Value) -> Bool {
        let name = tracer.nameOfImport(behind: value) ?? tracer.text(value)?.bytes
        return name?.equals(CallOfInterest.validationKeyName) == true
    }

    /// `@NO` is the constant itself, and CoreFoundation's name is that of a pointer to it.
    private func isFalse(_ value: Value) -> Bool {
        value == .boxed(0) || tracer.nameOfImport(behind: value)?.ends(with: "kCFBooleanFalse") == true
    }

    private func holdsFalse(_ pointer: Value, in machine: Machine) -> Bool {
        if isFalse(tracer.load(from: pointer, in: machine)) { return true }
        let type = tracer.nameOfImport(behind: tracer.element(Self.typeInExistential, of: pointer, in: machine))
        return type?.equals(Self.booleanType) == true && tracer.load(from: pointer, size: 1, in: machine) == .number(0)
    }
}

import CallSites
import CheckedBytes
import LoadedCode
import Support

/// A test of one argument. docs/writing-rules.md lists the forms.
indirect enum ValueTest: Sendable {
    case equals(UInt64)
    case isNull
    /// A string, or the name of an imported constant.
    case named(String)
    case like(String)
    case below(Int64), above(Int64)
    case hasBits(UInt64)
    case isLiteral
    case isBlank
    case matches(TextPattern), words(TextPattern)
    case resultOf([API], ArgumentTests)
    /// The result of a call whose name, or that of its receiver's call, has these words.
    case resultOfNamed(TextPattern)
    /// The test is applied to an argument of one of these APIs, in place of that API's result.
    case through([(api: API, index: Int)], ValueTest)
    /// By the spellings of one key.
    case entry([String], ValueTest)
    case not(ValueTest)
    case any([ValueTest]), all([ValueTest])

    /// The APIs whose results it asks about.
    var origins: [API] {
        switch self {
        case .resultOf(let apis, let tests): apis + tests.origins
        case .through(let steps, let test): steps.map(\.api) + test.origins
        case .entry(_, let test), .not(let test): test.origins
        case .any(let tests), .all(let tests): tests.flatMap(\.origins)
        default: []
        }
    }

    /// The keys of a dictionary that it asks about.
    var entryKeys: [String] {
        switch self {
        case .entry(let keys, _): keys
        case .any(let tests), .all(let tests): tests.flatMap(\.entryKeys)
        default: []
        }
    }

    /// The values that a `through` leads to from this one.
    func sources(of value: ArgumentValue) -> [ArgumentValue] {
        switch self {
        case .through(let steps, _):
            guard let origin = value.origin, let step = steps.first(where: { step in step.api == origin.api }) else {
                return []
            }
            return origin.arguments[step.index].flatMap { inner in
                let deeper = sources(of: inner)
                return deeper.isEmpty ? [inner] : deeper
            }
        case .any(let tests), .all(let tests): return tests.flatMap { test in test.sources(of: value) }
        default: return []
        }
    }

    func outcomes(for argument: Argument, of kind: Parameter.Kind) -> Outcomes {
        argument.outcomes { value in outcomes(for: value, of: kind) }
    }

    private func outcomes(for value: ArgumentValue, of kind: Parameter.Kind) -> Outcomes {
        switch (self, value) {
        case (.not(let test), _):
            return test.outcomes(for: value, of: kind).negated
        case (.all(let tests), _):
            return tests.reduce([.yes]) { all, test in all.and(test.outcomes(for: value, of: kind)) }
        case (.any(let tests), _):
            return tests.reduce(.no) { any, test in any.or(test.outcomes(for: value, of: kind)) }
        case (.resultOf(let apis, let tests), .result(let origin)):
            guard let api = origin.api, apis.contains(where: { wanted in wanted.name == api.name }) else {
                // A wrapper may return what the API returned.
                return [origin.isCreation || origin.api != nil ? .no : .unknown]
            }
            return tests.outcomes(for: origin.arguments, to: api)
        case (.through(_, let test), _):
            let sources = sources(of: value)
            return sources.isEmpty ? test.outcomes(for: value, of: kind) : test.outcomes(for: sources, of: .object)
        case (.resultOfNamed(let pattern), .result(let origin)):
            let chain = sequence(first: origin, next: \.receiver.origin)
            let names = chain.flatMap { origin in
                [origin.call.readableName] + [origin.receiver.string].compactMap(\.self)
            }
            return Outcomes(Truth(names.contains { name in pattern.matches(wordsOf: Bytes(name.utf8)) }))
        case (.entry(let keys, let test), .dictionary(let entries, let isComplete)):
            let argument = entries.first { entry in keys.contains(entry.key) }?.value ?? [isComplete ? .null : .unknown]
            return test.outcomes(for: argument, of: .object)
        default:
            return Outcomes(truth(for: value, of: kind))
        }
    }

    private func truth(for value: ArgumentValue, of kind: Parameter.Kind) -> Truth {
        switch value {
        case .unknown, .partialBytes:
            return .unknown
        case .result(let origin):
            // A new object is no constant, whatever else it is.
            return origin.isCreation && isOfIdentity ? .no : .unknown
        case .text(let bytes, isWhole: false):
            return holds(forStart: bytes) ? .yes : .unknown
        default:
            return Truth(holds(for: value, of: kind))
        }
    }

    /// Whether it holds for each text that starts with these bytes.
    private func holds(forStart bytes: Bytes) -> Bool {
        switch self {
        case .like(let pattern): pattern.hasSuffix("*") && bytes.text.matches(wildcards: pattern)
        case .matches(let pattern): pattern.matches(text: Bytes(Array(bytes) + "…".utf8))
        case .words(let pattern): pattern.matches(wordsOf: bytes, isWhole: false)
        default: false
        }
    }

    private var isOfIdentity: Bool {
        if case .isNull = self { true } else { false }
    }

    private func holds(for value: ArgumentValue, of kind: Parameter.Kind) -> Bool {
        func signed(_ number: UInt64) -> Int64 {
            kind == .int32 ? Int64(Int32(truncatingIfNeeded: number)) : Int64(bitPattern: number)
        }
        return switch (self, value) {
        case (.equals(let wanted), .integer(let number)):
            kind == .bool ? (wanted != 0) == (number != 0) : signed(wanted) == signed(number)
        case (.isNull, .null), (.isNull, .integer(0)): true
        case (.named(let name), _): value.string == name
        case (.like(let pattern), _): value.string?.matches(wildcards: pattern) == true
        case (.below(let bound), .integer(let number)): signed(number) < bound
        case (.above(let bound), .integer(let number)): signed(number) > bound
        case (.hasBits(let bits), .integer(let number)): number & bits == bits
        case (.isLiteral, .text), (.isLiteral, .integer): true
        case (.isBlank, .text(let bytes, _)): bytes.allSatisfy { byte in byte == 0 || byte.isSpace }
        case (.matches(let pattern), .text(let bytes, _)): pattern.matches(text: bytes)
        case (.words(let pattern), .text(let bytes, _)): pattern.matches(wordsOf: bytes)
        case (.words(let pattern), .symbol(let name)): pattern.matches(wordsOf: Bytes(name.utf8))
        default: false
        }
    }
}

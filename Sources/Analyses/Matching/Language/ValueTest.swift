import CallSites
import CheckedBytes
import LoadedCode
import Support
import YAML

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
    case resultOf([API], ArgumentTests)
    case entry(String, ValueTest)
    case not(ValueTest)
    case any([ValueTest]), all([ValueTest])

    private static let keys = ["not", "below", "above", "bits", "like", "literal", "from", "where", "entry"]

    /// The APIs whose results it asks about.
    var origins: [API] {
        switch self {
        case .resultOf(let apis, let tests): apis + tests.origins
        case .entry(_, let test), .not(let test): test.origins
        case .any(let tests), .all(let tests): tests.flatMap(\.origins)
        default: []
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
        case (.entry(let key, let test), .dictionary(let entries, let isComplete)):
            let argument = entries.first { entry in entry.key == key }?.value ?? [isComplete ? .null : .unknown]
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
            guard case .like(let pattern) = self, pattern.hasSuffix("*"), bytes.text.matches(wildcards: pattern) else {
                return .unknown
            }
            return .yes
        default:
            return Truth(holds(for: value, of: kind))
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
        default: false
        }
    }
}

extension ValueTest {
    /// `parameter` is nil for a dictionary's value.
    init(_ node: YAMLNode, of parameter: Parameter?) throws(YAMLError) {
        switch node.content {
        case .sequence(let items):
            guard !items.isEmpty else { throw node.error("the list is empty") }
            self = .any(try items.map { item throws(YAMLError) in try ValueTest(item, of: parameter) })
        case .mapping(let entries):
            guard !entries.isEmpty else { throw node.error("the test is empty") }
            self = .all(try Self.tests(in: try YAMLFields(node, keys: Self.keys), of: parameter))
        case .scalar(let text, _):
            if node.plainText == "null" {
                self = .isNull
            } else if parameter?.kind.isInteger == true || Self.plainNumber(node) != nil {
                self = .any(try Self.numbers(node, of: parameter).map(ValueTest.equals))
            } else {
                self = .named(text)
            }
        }
    }

    private static func tests(in fields: YAMLFields, of parameter: Parameter?) throws(YAMLError) -> [ValueTest] {
        func number(_ key: String) throws(YAMLError) -> UInt64? {
            try fields[key].flatMap { node throws(YAMLError) in try numbers(node, of: parameter).first }
        }
        var tests: [ValueTest] = []
        if let node = fields["not"] { tests.append(.not(try ValueTest(node, of: parameter))) }
        if let bound = try number("below") { tests.append(.below(Int64(bitPattern: bound))) }
        if let bound = try number("above") { tests.append(.above(Int64(bitPattern: bound))) }
        if let bits = try number("bits") { tests.append(.hasBits(bits)) }
        if let patterns = try fields["like"]?.texts() { tests.append(.any(patterns.map(ValueTest.like))) }
        if let isLiteral = try fields["literal"]?.boolean() { tests.append(isLiteral ? .isLiteral : .not(.isLiteral)) }
        if fields["from"] != nil || fields["where"] != nil {
            let apis = try API.all(namedBy: try fields.required("from"))
            tests.append(.resultOf(apis, try ArgumentTests(fields["where"], for: apis)))
        }
        for entry in try fields["entry"]?.entries() ?? [] {
            tests.append(.entry(entry.key, try ValueTest(entry.value, of: nil)))
        }
        return tests
    }

    private static func plainNumber(_ node: YAMLNode) -> UInt64? {
        node.integerValue.map(UInt64.init(bitPattern:))
            ?? node.plainText.flatMap { text in ["false": 0, "true": 1][text] }
    }

    /// A number, a Boolean, a constant's name, or what people call one or more constants.
    private static func numbers(_ node: YAMLNode, of parameter: Parameter?) throws(YAMLError) -> [UInt64] {
        if let number = plainNumber(node) { return [number] }
        let text = try node.text()
        let constants = parameter?.constants?.constants ?? []
        let named = constants.filter { constant in constant.name == text || constant.label == text }
        guard named.isEmpty else { return named.map(\.value) }
        throw node.error(
            "\"\(text)\" is neither a number nor a constant of this argument."
                + text.suggestion(among: constants.map(\.name)))
    }
}

import CallSites
import Support
import YAML

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

extension ValueTest {
    private static let keys = [
        "not", "below", "above", "bits", "like", "literal", "blank", "matches", "words", "from", "where", "call",
        "through", "entry",
    ]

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
        if let isBlank = try fields["blank"]?.boolean() { tests.append(isBlank ? .isBlank : .not(.isBlank)) }
        if let node = fields["matches"] { tests.append(.matches(try TextPattern(node))) }
        if let node = fields["words"] { tests.append(.words(try TextPattern(node))) }
        if let node = fields["call"] { tests.append(.resultOfNamed(try TextPattern(node))) }
        if fields["from"] != nil || fields["where"] != nil {
            let apis = try API.all(namedBy: try fields.required("from"))
            tests.append(.resultOf(apis, try ArgumentTests(fields["where"], for: apis)))
        }
        for entry in try fields["entry"]?.entries() ?? [] {
            tests.append(.entry(entry.key.components(separatedBy: " or "), try ValueTest(entry.value, of: nil)))
        }
        guard let entries = try fields["through"]?.entries() else { return tests }

        var steps: [(api: API, index: Int)] = []
        for entry in entries {
            for api in try API.all(namedBy: YAMLNode(.scalar(entry.key, isQuoted: true), line: entry.line)) {
                steps.append((api, try api.index(ofArgument: try entry.value.text(), line: entry.line)))
            }
        }
        return [.through(steps, .all(tests))]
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

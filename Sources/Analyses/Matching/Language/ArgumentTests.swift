import CallSites
import Support
import YAML

/// A `where` or an `unless`: tests of arguments by their names, all of which must hold.
struct ArgumentTests: Sendable {
    private typealias Tests = [(index: Int, test: ValueTest)]

    /// Each API has its own positions and constants.
    private var testsByAPI: [API: Tests] = [:]

    /// Without a node, every call passes.
    init(_ node: YAMLNode?, for apis: [API]) throws(YAMLError) {
        for api in apis {
            for entry in try node?.entries() ?? [] {
                let index = try api.index(ofArgument: entry.key, line: entry.line)
                testsByAPI[api, default: []].append(
                    (index, try ValueTest(entry.value, of: api.signature.parameters[index])))
            }
        }
    }

    var isEmpty: Bool { testsByAPI.isEmpty }
    var origins: [API] { testsByAPI.values.joined().flatMap(\.test.origins).uniqued().sorted(by: \.name) }

    func indexes(for api: API) -> [Int] { testsByAPI[api, default: []].map(\.index) }

    /// All the tests of one argument.
    func test(ofArgumentAt index: Int, to api: API) -> ValueTest {
        .all(testsByAPI[api, default: []].filter { each in each.index == index }.map(\.test))
    }

    func outcomes(for arguments: [Argument], to api: API) -> Outcomes {
        testsByAPI[api, default: []].reduce([.yes]) { all, each in
            all.and(each.test.outcomes(for: arguments[each.index], of: api.signature.parameters[each.index].kind))
        }
    }
}

extension API {
    /// The APIs of apis.yaml that have these names or groups. Any other name is taken as that of a function or a
    /// selector. `fields` may give its arguments.
    static func all(namedBy node: YAMLNode, describedBy fields: YAMLFields? = nil) throws(YAMLError) -> [API] {
        let catalogue = APICatalogue.builtIn
        let empty = try YAMLFields(YAMLNode(.mapping([]), line: node.line), keys: [])
        let exceptions = try fields?.texts("except") ?? []
        let isDescribed = Signature.keys.contains { key in fields?[key] != nil } || !exceptions.isEmpty
        guard !node.items.isEmpty else { throw node.error("the list is empty") }

        var apis: [API] = []
        for name in try node.texts() {
            guard isDescribed || catalogue[name].isEmpty else {
                apis += catalogue[name]
                continue
            }
            let signature = try Signature(
                fields ?? empty, name: name, isSelector: API.isSelector(name), constants: catalogue.constants)
            apis.append(API(name: name, signature: signature, exceptions: exceptions))
        }
        return apis
    }

    func index(ofArgument argument: String, line: Int) throws(YAMLError) -> Int {
        if let index = signature.index(of: argument) { return index }
        let names = signature.parameters.map(\.name).filter { name in name != Parameter.receiverName }
        let advice =
            names.isEmpty
            ? "Describe its arguments under \"arguments\"." + name.suggestion(among: APICatalogue.builtIn.names)
            : "Its arguments are \(names.listed(limit: names.count))."
        throw YAMLError("\(name) has no argument \"\(argument)\". \(advice)", line: line)
    }
}

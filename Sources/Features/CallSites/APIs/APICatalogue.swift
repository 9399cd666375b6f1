import Support
import YAML

/// All that apis.yaml says.
package struct APICatalogue: Sendable {
    package static let builtIn = YAMLNode.builtIn(DataFiles.apis) { root throws(YAMLError) in try APICatalogue(root) }

    package private(set) var constants: [String: ConstantSet] = [:]
    package private(set) var all: [API] = []
    private var apisByName: [String: [API]] = [:]

    private init(_ root: YAMLNode) throws(YAMLError) {
        let sections = try YAMLFields(root, keys: ["constants", "apis"])
        for entry in try sections.required("constants").entries() {
            constants[entry.key] = try ConstantSet(entry.value)
        }
        for item in try sections.required("apis").items {
            let keys = ["name", "group", "functions", "selectors", "classes", "metadata"] + Signature.keys
            let fields = try YAMLFields(item, keys: keys)
            let apis = try apis(in: fields)
            all += apis
            for api in apis { apisByName[api.name, default: []].append(api) }
            if let group = try fields["group"]?.text() { apisByName[group, default: []] += apis }
        }
    }

    /// The API with that name, or the APIs of that group.
    package subscript(name: String) -> [API] { apisByName[name] ?? [] }

    package var names: [String] { apisByName.keys.sorted() }

    /// An entry with a name is one API. Without a name, each of its functions and selectors is one.
    private func apis(in fields: YAMLFields) throws(YAMLError) -> [API] {
        func api(_ name: String, functions: [String], selectors: [String]) throws(YAMLError) -> API {
            API(
                name: name, functions: functions, selectors: selectors, classes: try fields.texts("classes"),
                metadataAccessors: try fields.texts("metadata"),
                signature: try Signature(fields, name: name, isSelector: !selectors.isEmpty, constants: constants))
        }
        let (functions, selectors) = (try fields.texts("functions"), try fields.texts("selectors"))
        if let name = try fields["name"]?.text() { return [try api(name, functions: functions, selectors: selectors)] }
        return try functions.map { name throws(YAMLError) in try api(name, functions: [name], selectors: []) }
            + selectors.map { name throws(YAMLError) in try api(name, functions: [], selectors: [name]) }
    }
}

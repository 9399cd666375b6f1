import CheckedBytes
import Support
import YAML

/// A third-party SDK, from sdks.yaml.
package final class SDK: Sendable {
    package let name: String
    package let packageURL: String?
    let domains: [String]
    let classPrefixes: [Bytes]
    let functionPrefixes: [Bytes]

    init(name: String, fields: YAMLFields) throws(YAMLError) {
        self.name = name
        packageURL = try fields["purl"]?.text()
        domains = try fields.texts("domains")
        classPrefixes = try fields.texts("class-prefixes").map { prefix in Bytes(prefix.utf8) }
        functionPrefixes = try fields.texts("function-prefixes").map(Self.mangled)
    }

    /// The symbols of the C++ namespace `realm::` start with `_ZN5realm`.
    private static func mangled(_ prefix: String) -> Bytes {
        guard prefix.hasSuffix("::") else { return Bytes(prefix.utf8) }
        let names = prefix.split(separator: ":").map { name in "\(name.utf8.count)\(name)" }
        return Bytes(("_ZN" + names.joined()).utf8)
    }
}

/// The known SDKs, by each kind of marker.
package struct SDKCatalogue: Sendable {
    /// Read at the first use, which a scan that finds nothing in the code never makes.
    package static let builtIn = YAMLNode.builtIn(DataFiles.sdks) { root throws(YAMLError) in try SDKCatalogue(root) }

    private static let keys = [
        "purl", "pods", "classes", "modules", "types", "frameworks", "bundles", "symbols", "strings", "class-prefixes",
        "function-prefixes", "domains", "version",
    ]
    private static let versionPlaceholder = "{version}"

    package private(set) var byName: [String: SDK] = [:]
    /// By the name of a pod as CocoaPods spells it in a class name, with `_` for each character that no name may have.
    private(set) var byPod: [Bytes: SDK] = [:]
    private(set) var byClass: [Bytes: SDK] = [:]
    private(set) var byModule: [Bytes: SDK] = [:]
    /// By module, and then by the type that shows it to be an SDK's.
    private(set) var byType: [Bytes: [Bytes: SDK]] = [:]
    private(set) var bySymbol = NameTable<SDK>()
    /// A row with a length matches a string that goes on with a version after that many bytes.
    private(set) var byString = NameTable<(sdk: SDK, versionStart: Int?)>()
    private var byFramework: [String: SDK] = [:]
    private var byBundle: [String: SDK] = [:]

    package var names: [String] { byName.keys.sorted() }

    private init(_ root: YAMLNode) throws(YAMLError) {
        for entry in try root.entries() {
            let fields = try YAMLFields(entry.value, keys: Self.keys)
            try add(SDK(name: entry.key, fields: fields), fields: fields)
        }
    }

    private mutating func add(_ sdk: SDK, fields: YAMLFields) throws(YAMLError) {
        byName[sdk.name] = sdk
        let pods = try ([sdk.name] + fields.texts("pods")).map { pod in
            Bytes(pod.utf8.map { byte in byte.isAlphanumeric ? byte : UInt8(ascii: "_") })
        }
        for pod in pods { byPod[pod] = sdk }
        for name in try fields.texts("classes") { byClass[Bytes(name.utf8)] = sdk }
        for name in try fields.texts("modules") { byModule[Bytes(name.utf8)] = sdk }
        for name in try fields.texts("types") {
            let parts = name.split(separator: ".").map { part in Bytes(part.utf8) }
            guard parts.count == 2 else { throw try fields.required("types").error("write a type as Module.Type") }
            byType[parts[0], default: [:]][parts[1]] = sdk
        }
        for name in try fields.texts("symbols") { bySymbol.add(name, row: sdk) }
        for text in try fields.texts("strings") { byString.add(text, row: (sdk, nil)) }
        for pattern in try fields.texts("version") {
            let start = pattern.split(separator: Self.versionPlaceholder).first ?? ""
            byString.add(start + "*", row: (sdk, start.utf8.count))
        }
        // An app may well give a framework of its own such a name as Charts, and then only its types tell.
        let ownNames = fields["types"] == nil ? [sdk.name] + pods.map(\.text) : []
        for name in try ownNames + fields.texts("modules") + fields.texts("frameworks") { byFramework[name] = sdk }
        for name in try fields.texts("bundles") + pods.map({ pod in pod.text + "_Privacy" }) { byBundle[name] = sdk }
    }

    /// The SDK that a framework, a library or a resource bundle is wholly part of, by its name with the suffix.
    package func sdk(owning folder: String) -> SDK? {
        guard let dot = folder.lastIndex(of: ".") else { return nil }
        switch folder[dot...] {
        case ".framework", ".dylib": return byFramework[String(folder[..<dot])]
        case ".bundle": return byBundle[String(folder[..<dot])]
        default: return nil
        }
    }
}

import CheckedBytes
import Support
import Synchronization
import YAML

/// A function or a selector, with the arguments that it takes. apis.yaml lists the known ones and explains the fields.
package final class API: Sendable {
    /// What rules call it.
    package let name: String
    /// The symbols and the selectors by which code calls it. One that ends in `*` is a prefix.
    package let functions: [String]
    package let selectors: [String]
    /// The Swift classes whose allocation counts as a call, and the symbols of their metadata accessors.
    let classes: [String]
    let metadataAccessors: [String]
    package let signature: Signature
    /// Patterns of the names that a prefix matches, and that do not belong to the API.
    private let exceptions: [String]
    /// Set if its calls count only in some functions.
    let vicinity: Vicinity?
    private let restrictions = Mutex<[Vicinity: API]>([:])

    /// An API that apis.yaml does not list. Its name may be that of a C function, a selector or a Swift function.
    package convenience init(name: String, signature: Signature, exceptions: [String] = []) {
        let bare = Self.withoutSelectorMark(name)
        self.init(
            name: bare, functions: Self.isSelector(name) ? [] : [bare], selectors: [bare], signature: signature,
            exceptions: exceptions)
    }

    init(
        name: String, functions: [String], selectors: [String], classes: [String] = [],
        metadataAccessors: [String] = [],
        signature: Signature, exceptions: [String] = [], vicinity: Vicinity? = nil
    ) {
        self.vicinity = vicinity
        self.exceptions = exceptions
        self.name = name
        self.functions = functions
        self.selectors = selectors
        self.classes = classes
        self.metadataAccessors = metadataAccessors
        self.signature = signature
    }

    /// A selector without arguments is written with a minus sign in front, where it must not be taken for a function.
    package static func isSelector(_ name: String) -> Bool { name.hasPrefix("-") || name.contains(":") }

    package static func withoutSelectorMark(_ name: String) -> String {
        String(name.drop { character in character == "-" })
    }

    /// The pseudo-API that stands for every way to put an entry in a dictionary.
    package static let dictionaryEntry = API(name: "dictionary entry", functions: [], selectors: [], signature: .entry)

    /// The pseudo-API that stands for a function's use of a string literal.
    package static let string = API(name: "string", functions: [], selectors: [], signature: .string)

    /// The pseudo-API that stands for an Objective-C method that the image implements.
    package static let method = API(name: "method", functions: [], selectors: [], signature: .none)

    /// The same API, but only where it is called in that vicinity. Clauses that ask for the same get one API, whose
    /// calls are then traced once.
    package func restricted(to vicinity: Vicinity) -> API {
        restrictions.withLock { restrictions in
            let api =
                restrictions[vicinity]
                ?? API(
                    name: name, functions: functions, selectors: selectors, classes: classes,
                    metadataAccessors: metadataAccessors, signature: signature, exceptions: exceptions,
                    vicinity: vicinity)
            restrictions[vicinity] = api
            return api
        }
    }

    /// Whether every call of it counts.
    var isUnconditional: Bool { signature.isUnconditional && vicinity == nil }

    /// Whether apis.yaml gives it a name of its own, which then stands for each of its symbols in a report.
    package var hasOwnName: Bool { !functions.contains(name) && !selectors.contains(name) }

    /// Whether only a trace can tell its calls: an allocation, or a call that counts only with certain arguments.
    package var needsTrace: Bool { !classes.isEmpty || !isUnconditional }

    func excludes(_ symbol: Bytes) -> Bool {
        exceptions.contains { pattern in symbol.text.matches(wildcards: pattern) }
    }

    /// Whether the name is a demangled Swift path, such as `Foundation.URL.init`.
    var hasSwiftPath: Bool { name.contains(ascii: ".") && functions == [name] }
}

extension API: Hashable {
    package static func == (left: API, right: API) -> Bool { left === right }
    package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

/// The named constants of one C enumeration or option set.
package struct ConstantSet: Sendable {
    package struct Constant: Sendable {
        package let name: String
        package let value: UInt64
        /// What people call it, such as "TLS 1.0".
        package let label: String?
    }

    let type: Parameter.Kind
    package let isOptionSet: Bool
    package let constants: [Constant]

    init(_ node: YAMLNode) throws(YAMLError) {
        let fields = try YAMLFields(node, keys: ["type", "values", "flags"])
        type = try fields.required("type").choice(of: Parameter.Kind.self)
        isOptionSet = fields["flags"] != nil
        constants = try fields.required(isOptionSet ? "flags" : "values").entries().map { entry throws(YAMLError) in
            let parts = entry.value.items
            let value = UInt64(bitPattern: try (parts.first ?? entry.value).integer())
            return Constant(name: entry.key, value: value, label: try parts.dropFirst().first?.text())
        }
    }

    package func constant(withValue value: UInt64) -> Constant? {
        constants.first { constant in constant.value == value }
    }

    /// The constant's name, or the names of the flags with `|` between them. Nil if a part of it has no name.
    package func name(of value: UInt64) -> String? {
        if let constant = constant(withValue: value) { return constant.name }
        let flags = constants.filter { flag in flag.value != 0 && value & flag.value == flag.value }
        guard isOptionSet, value != 0, flags.reduce(0, { all, flag in all | flag.value }) == value else { return nil }
        return flags.map(\.name).joined(separator: " | ")
    }
}

/// The functions that also make one of some calls, or use one of some strings. An API such as `setObject:forKey:` is
/// too common to trace everywhere.
package struct Vicinity: Hashable, Sendable {
    /// Imports or selectors.
    let calls: [String]
    /// Parts of strings, in lower case.
    let strings: [Bytes]

    package init(_ node: YAMLNode) throws(YAMLError) {
        let fields = try YAMLFields(node, keys: ["call", "string"])
        calls = try fields.texts("call").map(API.withoutSelectorMark)
        strings = try fields.texts("string").map { text in Bytes(text.lowercased().utf8) }
        guard !calls.isEmpty || !strings.isEmpty else { throw node.error("give a \"call\" or a \"string\"") }
    }
}

import CallSites
import Support
import YAML

/// The part of a clause that says which calls, or which dictionary entries, it matches.
struct CallPattern: Sendable {
    let apis: [API]
    /// For an `entry`.
    let keys: [String]
    let extent: CallQuery.Extent
    private let conditions: ArgumentTests
    private let exceptions: ArgumentTests
    /// Patterns of the names of the functions whose calls do not count.
    private let exceptedFunctions: [String]
    private let shownArguments: [String]

    /// `shown` are the arguments that the clause's templates name, with their lines.
    init(_ fields: YAMLFields, showing shown: [(name: String, line: Int)]) throws(YAMLError) {
        keys = try fields.texts("entry")
        apis =
            keys.isEmpty ? try API.all(namedBy: try fields.required("call"), describedBy: fields) : [.dictionaryEntry]
        conditions = try ArgumentTests(fields["where"], for: apis)

        let unless = try fields["unless"]?.entries() ?? []
        let ofArguments = unless.filter { entry in entry.key != "function" }
        exceptedFunctions = try unless.first { entry in entry.key == "function" }?.value.texts() ?? []
        exceptions = try ArgumentTests(YAMLNode(.mapping(ofArguments), line: 0), for: apis)

        for api in apis {
            for (name, line) in shown { _ = try api.index(ofArgument: name, line: line) }
        }
        shownArguments = shown.map(\.name)
        let readsArguments = !conditions.isEmpty || !exceptions.isEmpty || !shown.isEmpty || !keys.isEmpty
        extent =
            readsArguments || fields["conditional"] != nil || apis.contains(where: \.needsTrace)
            ? .arguments : .location
    }

    var queries: [CallQuery] {
        let own = apis.map { api in
            var query = CallQuery(api, extent: extent)
            query.keys = keys
            query.exceptedFunctions = exceptedFunctions
            query.wanted = arguments(of: api) + exceptions.indexes(for: api)
            query.test = { arguments in
                let outcomes = outcomes(for: arguments, to: api)
                return outcomes != .no && lacksDetails(arguments, to: api) ? outcomes.union(.unknown) : outcomes
            }
            return query
        }
        return own + (conditions.origins + exceptions.origins).map { api in CallQuery(api, extent: .origin) }
    }

    /// The indexes of the arguments that decide, or that a message shows.
    func arguments(of api: API) -> [Int] {
        Set(conditions.indexes(for: api) + shownArguments.compactMap(api.signature.index)).sorted()
    }

    func hasKey(_ name: String) -> Bool { keys.contains(where: name.matches) }

    func excepts(function: String?) -> Bool {
        function.map { name in exceptedFunctions.contains(where: name.matches) } ?? false
    }

    /// An exception excuses a call only if it surely holds.
    func outcomes(for arguments: [Argument], to api: API) -> Outcomes {
        if let key = api.signature.index(of: "key"), !keys.isEmpty, arguments[key][0].string.map(hasKey) != true {
            return [.no]
        }
        if !exceptions.isEmpty, exceptions.outcomes(for: arguments, to: api) == [.yes] { return [.no] }
        return conditions.outcomes(for: arguments, to: api)
    }

    /// Whether a call that may match is worth following further, for its message or for an exception.
    private func lacksDetails(_ arguments: [Argument], to api: API) -> Bool {
        shownArguments.compactMap(api.signature.index).contains { index in arguments[index].contains(.unknown) }
            || (!exceptions.isEmpty && exceptions.outcomes(for: arguments, to: api).contains(.unknown))
    }
}

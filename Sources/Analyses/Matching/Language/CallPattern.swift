import CallSites
import CheckedBytes
import Support
import Symbols
import YAML

/// The part of a clause that says which calls, dictionary entries, string literals or methods it matches.
struct CallPattern: Sendable {
    let apis: [API]
    /// The keys of an `entry`, the parts of a `string` in lower case, or the selectors of a `method`.
    let keys: [String]
    let extent: CallQuery.Extent
    let conditions: ArgumentTests
    private let exceptions: [ArgumentTests]
    /// Patterns of the names of the functions whose calls do not count.
    private let exceptedFunctions: [String]
    /// What the function, or one of its callers, must be named for.
    private let functionName: TextPattern?
    private let callerName: TextPattern?
    /// What the framework must be named for, if the match is in one.
    private let frameworkName: TextPattern?
    private let shownArguments: [String]

    /// `shown` are the arguments that the clause's templates name, with their lines.
    init(_ fields: YAMLFields, showing shown: [(name: String, line: Int)]) throws(YAMLError) {
        let apis: [API]
        if let node = fields["call"] {
            let vicinity = try fields["near"].map(Vicinity.init)
            apis = try API.all(namedBy: node, describedBy: fields).map { api in vicinity.map(api.restricted) ?? api }
            keys = []
        } else if let node = fields["string"] {
            apis = [.string]
            keys = try node.texts().map { part in part.lowercased() }
        } else if let node = fields["method"] {
            apis = [.method]
            keys = try node.texts().map(API.withoutSelectorMark)
        } else {
            apis = [.dictionaryEntry]
            keys = try fields.texts("entry")
        }
        self.apis = apis
        conditions = try ArgumentTests(fields["where"], for: apis)
        functionName = try fields["function"].map(TextPattern.init)
        callerName = try fields["caller"].map(TextPattern.init)
        frameworkName = try fields["framework"].map(TextPattern.init)

        let unless = try (fields["unless"]?.items ?? []).map { item throws(YAMLError) in try item.entries() }
        exceptedFunctions = try unless.joined().first { entry in entry.key == "function" }?.value.texts() ?? []
        exceptions = try unless.map { entries throws(YAMLError) in
            try ArgumentTests(
                YAMLNode(.mapping(entries.filter { entry in entry.key != "function" }), line: 0), for: apis)
        }.filter { tests in !tests.isEmpty }

        for api in apis {
            for (name, line) in shown { _ = try api.index(ofArgument: name, line: line) }
        }
        shownArguments = shown.map(\.name)

        let readsArguments = !conditions.isEmpty || !exceptions.isEmpty || !shown.isEmpty || !keys.isEmpty
        let readsPaths = fields["conditional"] != nil || fields["alternative"] != nil
        extent = readsArguments || readsPaths || apis.contains(where: \.needsTrace) ? .arguments : .location
    }

    /// Without `followsUnknown`, an argument is read only as far as its own function shows it.
    func queries(wantingAncestors: Bool, followsUnknown: Bool, appliesToRuntimes: Bool) -> [CallQuery] {
        let own = apis.map { api in
            var query = CallQuery(api, extent: extent)
            query.keys = keys
            query.exceptedFunctions = exceptedFunctions
            query.wantsAncestors = wantingAncestors || callerName != nil
            query.wanted = arguments(of: api) + exceptions.flatMap { tests in tests.indexes(for: api) }
            if !followsUnknown { query.wanted = [] }
            if !appliesToRuntimes { query.appliesTo = { symbols in !symbols.isRuntime } }
            query.test = { arguments in
                let outcomes = outcomes(for: arguments, to: api)
                return outcomes != .no && lacksDetails(arguments, to: api) ? outcomes.union(.unknown) : outcomes
            }
            return query
        }
        return own + ([conditions] + exceptions).flatMap(\.origins).map { api in CallQuery(api, extent: .origin) }
    }

    /// The indexes of the arguments that decide, or that a message shows.
    func arguments(of api: API) -> [Int] {
        Set(conditions.indexes(for: api) + shownArguments.compactMap(api.signature.index)).sorted()
    }

    func hasKey(_ name: String) -> Bool { keys.contains(where: name.matches) }

    /// The first of a `string`'s parts that the text has.
    func part(in text: Bytes) -> String? {
        let lowercased = text.lowercased
        return keys.first { part in lowercased.firstIndex(of: Bytes(part.utf8)) != nil }
    }

    /// Whether the function that a match belongs to is one that the pattern asks about.
    func admits(_ call: CallMatch) -> Bool {
        let calls = call.calls
        if calls.api == .method, !hasKey(calls.name) { return false }
        if let name = calls.function, exceptedFunctions.contains(where: name.matches) { return false }
        return functionName?.matches(function: calls.function) != false
            && (callerName == nil || caller(of: call) != nil)
    }

    func admits(executable path: String) -> Bool {
        guard let frameworkName, path.contains(".framework/") else { return true }
        return frameworkName.matches(wordsOf: Bytes(path.lastPathComponent.utf8))
    }

    /// The nearest caller that has the name which the pattern asks for.
    func caller(of call: CallMatch) -> String? {
        call.calls.ancestors.compactMap(\.name).first { name in callerName?.matches(function: name) != false }
    }

    /// An exception excuses a call only if it surely holds.
    func outcomes(for arguments: [Argument], to api: API) -> Outcomes {
        if api == .dictionaryEntry, let key = api.signature.index(of: "key"),
            arguments[key][0].string.map(hasKey) != true
        {
            return [.no]
        }
        if api == .string, case .text(let text, _) = arguments[0][0], part(in: text) == nil { return [.no] }
        if exceptions.contains(where: { tests in tests.outcomes(for: arguments, to: api) == [.yes] }) { return [.no] }
        return conditions.outcomes(for: arguments, to: api)
    }

    /// Whether a call that may match is worth following further, for its message or for an exception.
    private func lacksDetails(_ arguments: [Argument], to api: API) -> Bool {
        shownArguments.compactMap(api.signature.index).contains { index in arguments[index].contains(.unknown) }
            || exceptions.contains { tests in tests.outcomes(for: arguments, to: api).contains(.unknown) }
    }
}

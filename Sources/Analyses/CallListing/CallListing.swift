import Bundles
import CallSites
import Extraction
import Support
import Symbols

/// Each call of some APIs in one input, for the `calls` command.
package struct CallListing {
    /// A call, or the same call as one caller of its function makes it.
    package struct Item {
        package let api: String
        package let file: String
        package fileprivate(set) var function: String?
        package let address: UInt64
        package let arguments: [ListedArgument]
        /// The callers that supply arguments which the function itself does not know.
        package fileprivate(set) var callers: [Item]
        /// Its source line, if a dSYM gave it.
        package fileprivate(set) var source: Location?

        fileprivate var location: Location { .function(function, address: address, file: file) }
    }

    package private(set) var items: [Item] = []
    /// The names that the code has, and of which no call was found.
    package private(set) var unexplained: [(name: String, file: String)] = []
    package private(set) var unfollowed: [Coverage.UnfollowedCode] = []

    /// The APIs with these names. One that apis.yaml does not list is taken to be a function or a selector.
    package static func request(for names: [String]) -> FeatureRequest {
        let apis = names.uniqued().flatMap { name in
            let known = APICatalogue.builtIn[name]
            guard known.isEmpty else { return known }
            // The known APIs under a prefix keep their signatures, which say what is secret.
            let covered = APICatalogue.builtIn.all.filter { api in !api.hasOwnName && api.name.matches(wildcards: name)
            }
            return covered + [API(name: name, signature: .unknown, exceptions: covered.map(\.name))]
        }
        return FeatureRequest(calls: apis.uniqued().map { api in CallQuery(api) })
    }

    /// The inspections must have been made with no other request for calls.
    package init(of inspections: [Inspection]) {
        for bundle in inspections.flatMap(\.bundles) {
            unfollowed += bundle.coverage.unfollowedCode
            for (file, _) in bundle.executables(includingLinked: false) {
                guard let calls = bundle.calls(in: file) else { continue }
                items += calls.calls.flatMap { calls in Item.all(of: calls, in: file.name) }.sorted(by: \.address)
                unexplained += calls.unexplainedNames.map { each in (each.name.shown, file.name) }
            }
        }
        unfollowed = unfollowed.uniqued()
    }

    package var locations: [Location] { items.flatMap { item in [item] + item.callers }.map(\.location) }

    package mutating func symbolicate(by sources: [Location: SourcePlace]) {
        func symbolicated(_ item: Item) -> Item {
            var item = item
            item.source = item.source ?? sources[item.location]?.line
            item.function = item.location.named(by: sources).functionName
            item.callers = item.callers.map(symbolicated)
            return item
        }
        items = items.map(symbolicated)
    }
}

extension CallListing.Item {
    fileprivate static func all(of calls: FunctionCalls, in file: String) -> [Self] {
        calls.invocations.grouped(by: \.address).map { alike in
            let sites = Set(alike.members.map(\.site))
            let suppliers =
                alike.members.contains(where: \.dependsOnCallers)
                ? calls.callers.flatMap { caller in caller.leaves(at: sites) } : []
            let resolved = alike.members.filter { own in
                !own.dependsOnCallers || calls.hasUnknownCallers || suppliers.isEmpty
            }
            let ownArguments = Set(alike.members.map(\.arguments))
            let informative = suppliers.filter { _, invocation in !ownArguments.contains(invocation.arguments) }
            let callers = informative.grouped(by: \.invocation.address).map { same in
                Self(same.first.calls, at: same.key, in: file, invocations: same.members.map(\.invocation), callers: [])
            }
            return Self(
                calls, at: alike.key, in: file, invocations: resolved + suppliers.map(\.invocation), callers: callers)
        }
    }

    private init(
        _ calls: FunctionCalls, at address: UInt64, in file: String, invocations: [Invocation], callers: [Self]
    ) {
        self.init(
            api: calls.name, file: file, function: calls.function, address: address,
            arguments: ListedArgument.all(of: calls, in: invocations), callers: callers)
    }
}

extension FunctionCalls {
    /// The invocations that reach the sites, each in the outermost function that says something about it.
    fileprivate func leaves(at sites: Set<UInt64>) -> [(calls: FunctionCalls, invocation: Invocation)] {
        let own = invocations.filter { invocation in sites.contains(invocation.site) }
        let known = Set(own.map(\.arguments))
        let further =
            own.contains(where: \.dependsOnCallers) ? callers.flatMap { caller in caller.leaves(at: sites) } : []
        let fromCallers = further.filter { _, invocation in !known.contains(invocation.arguments) }
        let isOpen = hasUnknownCallers || further.isEmpty || fromCallers.count < further.count
        return own.filter { invocation in !invocation.dependsOnCallers || isOpen }.map { invocation in
            (self, invocation)
        } + fromCallers
    }
}

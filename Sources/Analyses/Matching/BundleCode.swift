import Bundles
import CallSites
import CheckedBytes
import Extraction
import LoadedCode
import Support
import Symbols

/// The features of one bundle's executables, to which clauses are applied.
struct BundleCode {
    struct Executable {
        let name: String
        let symbols: FileSymbols
        /// Those of the slices that a device loads.
        let names: [CodeName]
        let callsByAPI: [API: [FunctionCalls]]
        let unexplained: [FileCalls.UnexplainedName]
        let isApples: Bool

        /// A runtime can call any API for the app, so only its decided calls say anything.
        var isRuntime: Bool { isApples || symbols.isEngine }
    }

    let executables: [Executable]

    init(of bundle: AppBundle, includingLinked: Bool) {
        executables = bundle.executables(includingLinked: includingLinked).map { file, symbols in
            let calls = bundle.calls(in: file)
            return Executable(
                name: file.name, symbols: symbols,
                names: symbols.loadedImages(on: bundle.target.platform).images.flatMap(\.names).uniqued(),
                callsByAPI: Dictionary(grouping: calls?.calls ?? [], by: \.api),
                unexplained: calls?.unexplainedNames ?? [],
                isApples: file.isApplesRuntime)
        }
    }

    func matches(of clause: Clause) -> [Match] {
        var matches = executables.flatMap { code in
            Self.matches(of: clause, in: code).filter { match in
                !code.isRuntime || (match.truth == .yes && !clause.isLead)
            }
        }
        for companion in clause.companions where !matches.isEmpty {
            var truths: [Place: Truth] = [:]
            for other in companion.clauses.flatMap(self.matches) {
                for place in other.places(in: companion.scope).suffix(1) {
                    truths[place] = max(other.truth, truths[place] ?? .no)
                }
            }
            for index in matches.indices {
                let truth =
                    matches[index].places(in: companion.scope).compactMap { place in truths[place] }.max() ?? .no
                // Like an `unless`, a `without` excuses a match only if it surely holds.
                matches[index].truth = min(matches[index].truth, companion.isRequired ? truth : Truth(truth != .yes))
            }
        }
        return matches.filter { match in clause.reportsUndecided ? match.truth == .unknown : match.truth != .no }
    }

    private static func matches(of clause: Clause, in code: Executable) -> [Match] {
        switch clause.target {
        case .calls(let pattern):
            return matches(of: pattern, in: code, clause: clause)
        case .names(let kind, let patterns, let exceptions):
            var table = NameTable<Void>()
            for pattern in patterns { table.add(pattern, row: ()) }
            let names = code.names.filter { name in
                name.kind == kind && !code.isApples && !table.rows(matching: name.bytes).isEmpty
                    && !exceptions.contains(where: name.bytes.text.matches)
            }
            return names.map { name in Match(name, in: code.name, of: clause, truth: .yes) }
        case .indicators(let indicators):
            return indicators.flatMap { indicator in
                code.symbols.indicators.filter { use in use.indicator == indicator }.map { use in
                    Match(api: indicator.name, shownAs: use.symbol, in: code.name, of: clause, truth: .yes)
                }
            }
        }
    }

    private static func matches(of pattern: CallPattern, in code: Executable, clause: Clause) -> [Match] {
        let calls = pattern.apis.flatMap { api in
            code.callsByAPI[api, default: []].flatMap { calls in
                calls.matches { arguments in pattern.outcomes(for: arguments, to: api) }
            }
        }
        let unexplained = code.unexplained.filter { each in
            pattern.apis.contains(each.api) && (pattern.keys.isEmpty || pattern.hasKey(each.name.bytes.text))
        }
        return calls.filter { call in !pattern.excepts(function: call.calls.function) }
            .sorted(by: \.invocation.address)
            .map { call in Match(call, matching: pattern, in: code.name, of: clause) }
            + unexplained.map { each in Match(each.name, in: code.name, of: clause, truth: .unknown) }
    }
}

/// A function, a file or the whole bundle.
private struct Place: Hashable {
    var file: String?
    var function: UInt64?
}

extension Match {
    /// A call is in each function of its chain. The last is the one that it belongs to.
    fileprivate func places(in scope: Clause.Companion.Scope) -> [Place] {
        switch scope {
        case .function: call?.chain.map { calls in Place(file: file, function: calls.functionStart) } ?? []
        case .file: [Place(file: file)]
        case .bundle: [Place()]
        }
    }
}

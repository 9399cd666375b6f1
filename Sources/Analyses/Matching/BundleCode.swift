import Bundles
import CallSites
import CheckedBytes
import Extraction
import Plist
import Support
import Symbols

/// The features of one bundle, to which clauses are applied.
package struct BundleCode {
    struct Executable {
        let name: String
        let symbols: FileSymbols
        /// Those of the slices that a device loads.
        let names: [CodeName]
        let callsByAPI: [API: [FunctionCalls]]
        let unexplained: [FileCalls.UnexplainedName]
        let wasFollowed: Bool
        let isApples: Bool
        /// Whether it lies in an enclosing bundle, and this one only loads it.
        let isLinked: Bool

        /// A runtime can call any API for the app, so only its decided calls say anything.
        var isRuntime: Bool { isApples || symbols.isEngine }

        /// Rules have hundreds of clauses, and a small executable has nothing for most of them.
        func mayMatch(_ target: Clause.Target) -> Bool {
            switch target {
            case .calls: !callsByAPI.isEmpty || !unexplained.isEmpty
            case .names: !names.isEmpty
            case .indicators: !symbols.indicators.isEmpty
            case .info, .entitlement, .files, .sdks: false
            }
        }
    }

    private let bundle: AppBundle
    private let ownership: Ownership
    private let executables: [Executable]
    /// The files whose content some clause asked about.
    private let filesRead: [BundleFile]

    package init(of bundle: AppBundle) {
        self.bundle = bundle
        ownership = bundle.ownership
        filesRead = bundle.files.having(FileMatches.self)
        let linked = Set(bundle.borrowedFiles.map(\.path))
        executables = bundle.executables(includingLinked: true).map { file, symbols in
            let calls = bundle.calls(in: file)
            return Executable(
                name: file.name, symbols: symbols,
                names: symbols.loadedImages(on: bundle.target.platform).images.flatMap(\.names).uniqued(),
                callsByAPI: Dictionary(grouping: calls?.calls ?? [], by: \.api),
                unexplained: calls?.unexplainedNames ?? [], wasFollowed: calls?.gap == nil,
                isApples: file.isApplesRuntime, isLinked: linked.contains(file.path))
        }
    }

    /// What matches or may match, by file and then by clause.
    func matches(of clauses: [Clause], includingLinked: Bool) -> [Match] {
        let found = clauses.flatMap { clause in matches(of: clause, includingLinked: includingLinked) }
        guard found.count > 1 else { return found }
        let order = Dictionary(zip(executables.map(\.name), 0...)) { first, _ in first }
        return found.sorted(by: { match in order[match.file, default: 0] })
    }

    private func matches(of clause: Clause, includingLinked: Bool) -> [Match] {
        var found = matchesOutsideCode(of: clause)
        for index in executables.indices where executables[index].mayMatch(clause.target) {
            let code = executables[index]
            guard includingLinked || !code.isLinked else { continue }
            found += Self.matches(of: clause, in: code).filter { match in
                !code.isRuntime || (match.truth == .yes && !clause.isLead && clause.code == nil)
            }
        }
        for companion in clause.companions where !found.isEmpty {
            let others = companion.clauses.flatMap { other in
                matches(of: other, includingLinked: includingLinked || companion.scope == .bundle)
            }
            companion.apply(others, to: &found)
        }
        if clause.code != nil {
            for index in found.indices { found[index].attribute(by: ownership) }
        }
        return found.filter { match in
            clause.reportsUndecided
                ? match.truth == .unknown : match.truth == .yes || (match.truth == .unknown && !clause.ignoresUnknown)
        }
    }

    private func matchesOutsideCode(of clause: Clause) -> [Match] {
        func matches(_ pattern: KeyPattern, under root: KeyLocation, _ value: PlistValue) -> [Match] {
            pattern.matches(under: root, entries: value.entries ?? [], isSource: bundle.origin == .barePlist)
                .map { key, truth in Match(api: key.key, at: .key(key), of: clause, truth: truth) }
        }

        switch clause.target {
        case .info(let pattern):
            return ([bundle.plist] + bundle.standIns).flatMap { plist in
                matches(pattern, under: KeyLocation(file: plist.file), plist.document.root)
            }
        case .entitlement(let pattern):
            return bundle.entitlements.map { root in matches(pattern, under: root, root.value) } ?? []
        case .files(let pattern):
            let files = pattern.needsContent ? filesRead : bundle.files
            return files.compactMap { file in Self.match(of: pattern, in: file, clause: clause) }
        case .sdks(let names):
            return names.filter(ownership.sdks.contains).map { name in
                Match(api: name, at: .file(bundle.path), of: clause, truth: .yes)
            }
        case .calls, .names, .indicators:
            return []
        }
    }

    private static func match(of pattern: FilePattern, in file: BundleFile, clause: Clause) -> Match? {
        guard pattern.matches(path: file.path) else { return nil }
        let read = file.facts[FileMatches.self]
        let text = pattern.needsContent ? read?.evidence[ObjectIdentifier(pattern)] : file.name.lastPathComponent
        guard text != nil || read?.isUnread == true else { return nil }
        let shown = text ?? "a file that is too large to read"
        return Match(api: shown, at: .file(file.name), of: clause, truth: text == nil ? .unknown : .yes)
    }

    private static func matches(of clause: Clause, in code: Executable) -> [Match] {
        switch clause.target {
        case .calls(let pattern):
            return pattern.admits(executable: code.name) ? matches(of: pattern, in: code, clause: clause) : []
        case .names(let kind, let patterns, let exceptions, let onlyIfUnfollowed):
            guard !code.isApples, !(onlyIfUnfollowed && code.wasFollowed) else { return [] }
            var table = NameTable<Void>()
            for pattern in patterns { table.add(pattern, row: ()) }
            let names = code.names.filter { name in
                name.kind == kind && !table.rows(matching: name.bytes).isEmpty
                    && !exceptions.contains(where: name.bytes.text.matches)
            }
            return names.map { name in Match(name, in: code.name, of: clause, truth: .yes) }
        case .indicators(let indicators):
            return indicators.flatMap { indicator in
                code.symbols.indicators.filter { use in use.indicator == indicator }.map { use in
                    Match(api: indicator.name, shownAs: use.symbol, at: .file(code.name), of: clause, truth: .yes)
                }
            }
        case .info, .entitlement, .files, .sdks:
            return []
        }
    }

    private static func matches(of pattern: CallPattern, in code: Executable, clause: Clause) -> [Match] {
        let calls = pattern.apis.flatMap { api in
            code.callsByAPI[api, default: []].flatMap { calls in
                calls.matches(blamingCallers: clause.ifAlternative != nil) { arguments in
                    pattern.outcomes(for: arguments, to: api)
                }
            }
        }
        let unexplained = code.unexplained.filter { each in
            pattern.apis.contains(each.api) && (pattern.keys.isEmpty || pattern.hasKey(each.name.bytes.text))
        }
        return calls.filter(pattern.admits)
            .sorted(by: \.invocation.address)
            .map { call in Match(call, matching: pattern, in: code.name, of: clause) }
            + unexplained.map { each in Match(each.name, in: code.name, of: clause, truth: .unknown) }
    }
}

import Bundles
import CallSites
import Endpoints
import Extraction
import Matching
import RuleEngine
import Support
import Symbols
import TransportPolicy

/// What an app's machine code does to trust and to connections, held against its ATS policy.
package struct CallAnalysis: FeatureConsumer {
    package static let rules = checks.map(\.rule)

    /// The settings that turn validation off are the `match` of `trust-bypassed`.
    private static let settings = rules.filter { rule in rule.definition != nil }.map(Matcher.of)

    package init(settings: AuditSettings) {}

    package var request: FeatureRequest {
        FeatureRequest(
            joining: Self.settings.map(\.request) + [CallbackInspector.request, ConnectionInspector.request])
    }

    package func conclude(_ inspection: inout Inspection, budgets: InputBudgets) {
        inspection.judgeCalls(budgets: budgets, passes: \.policy.variants.count) { bundle in
            bundle.facts[BundleCalls.self] = Self.calls(of: bundle)
        }
    }

    package func findings(in bundle: AppBundle, of inspection: Inspection) -> [Finding] {
        let calls = bundle.facts[BundleCalls.self] ?? BundleCalls()
        return bundle.findings(of: checks) { policy in CallContext(bundle: bundle, policy: policy, code: calls) }
    }

    /// Under ATS, what could not be decided is no finding. OWASP's tests ask about it all the same.
    package func undecided(in bundle: AppBundle) -> [Hint] {
        guard let trust = bundle.facts[BundleCalls.self]?.trust, !trust.isEmpty else { return [] }
        let possibleClients: Set<Topic> =
            Self.mayHaveWebView(bundle) ? [.sessionTrust, .webViewTrust] : [.sessionTrust]
        return trust.compactMap { use in
            if case .bypass(_, isConditional: false) = use.verdict { return nil }
            let topics = use.topics.isDisjoint(with: [.customTrust, .otherTrust]) ? use.topics : possibleClients
            return Hint(
                rule: Self.settings.first?.rule.id, topics: topics,
                "Code that checks certificates itself, possibly for pinning",
                name: use.location.subject, at: use.location)
        }
    }

    /// A handler can also be added at run time, to a web view whose class is looked up by name.
    private static func mayHaveWebView(_ bundle: AppBundle) -> Bool {
        let selectors = CallbackKind.table.kinds.filter { kind in kind.topic == .webViewTrust }.flatMap(\.selectors)
        return bundle.evidence.shows(.webView)
            || bundle.executables(includingLinked: true).contains { _, symbols in symbols.has(anyOf: selectors) }
    }

    private static func calls(of bundle: AppBundle) -> BundleCalls {
        let code = BundleCode(of: bundle)
        let matches = Dictionary(grouping: settings.flatMap { matcher in matcher.matches(in: code) }, by: \.file)
        var gathered = BundleCalls()
        for (file, symbols) in bundle.executables(includingLinked: true) {
            let callbacks = file.facts[FileCallbacks.self] ?? FileCallbacks()
            let settings = matches[file.name, default: []].filter { match in
                !match.isLead
                    || match.call.map { call in callbacks.explainedFunctions.contains(call.calls.functionStart) }
                        != true
            }
            let setters = CallbackInspector.unexplainedSetters(
                among: bundle.calls(in: file)?.unexplainedNames ?? [], in: file.name)
            let isRuntime = file.isApplesRuntime || symbols.isEngine
            gathered.trust += (callbacks.uses + settings.map(TrustUse.init) + setters).filter { use in
                !isRuntime || !use.isUndecided
            }
            gathered.connections += file.facts[FileConnections.self]?.all ?? []
        }
        return gathered
    }
}

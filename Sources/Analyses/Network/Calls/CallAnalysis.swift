import Bundles
import Endpoints
import RuleEngine
import Strings
import Support
import TransportPolicy

/// What an app's machine code does to trust, to TLS and to connections.
package struct CallAnalysis: Analysis {
    package static let rules = checks.map(\.rule)

    package init(settings: AuditSettings) {}

    package func fileReader(for bundles: [AppBundle], shared: inout Facts) -> (any FileReader)? {
        let budget = shared[CallBudget.self] ?? CallBudget()
        shared[CallBudget.self] = budget
        return CallReader(endpoints: EndpointReader(for: bundles, shared: &shared), budget: budget)
    }

    package func conclude(_ inspection: inout Inspection, shared: inout Facts) {
        var judged = shared[JudgedCalls.self] ?? JudgedCalls()
        for index in inspection.bundles.indices {
            do {
                try gatherCalls(of: &inspection.bundles[index], counting: &judged)
            } catch {
                inspection.bundles[index].coverage.hasUnreadFiles = true
                inspection.errors.append(error)
            }
        }
        shared[JudgedCalls.self] = judged
    }

    package func findings(in bundle: AppBundle, of inspection: Inspection) -> [Finding] {
        let calls = bundle.facts[BundleCalls.self] ?? BundleCalls()
        return bundle.findings(of: checks) { policy in CallContext(bundle: bundle, policy: policy, code: calls) }
    }

    package func hints(in bundle: AppBundle, of inspection: Inspection) -> [Hint] {
        CallHints(bundle: bundle, code: bundle.facts[BundleCalls.self] ?? BundleCalls()).all
    }

    package static func earlierState(of stored: StoredBundle) -> (any EarlierState)? {
        EarlierCalls()
    }

    /// Joins what the bundle's executables do, in the order of their paths.
    private func gatherCalls(of bundle: inout AppBundle, counting judged: inout JudgedCalls) throws(InputError) {
        // A dump that only claims to be decrypted has tables that can be read, and code that cannot.
        let encrypted = Set(bundle.coverage.gaps.filter { gap in gap.reason == .encrypted }.map(\.file))
        let executables = [bundle.files, bundle.borrowedFiles].joined().filter { file in
            file.facts[FileCalls.self] != nil
        }

        var gathered = BundleCalls()
        for file in executables.sorted(by: \.path) {
            guard var calls = file.facts[FileCalls.self] else { continue }
            if encrypted.contains(file.name) { calls.gap = .encrypted }
            if let gap = calls.gap { bundle.coverage.unfollowedCode.append(.init(file: file.name, reason: gap)) }
            try judged.add(calls.calls.count * bundle.policy.variants.count)
            gathered.byFile[file.name] = calls
            gathered.all += calls.calls
        }
        bundle.facts[BundleCalls.self] = gathered
    }
}

/// A framework's calls are read once, but each bundle that loads it, and each policy of that bundle, judges them anew.
private struct JudgedCalls {
    private var remaining = 100_000

    mutating func add(_ count: Int) throws(InputError) {
        remaining -= count
        guard remaining >= 0 else {
            throw InputError(
                "it is over the limit of 100,000 calls to judge, counting each bundle and policy that has them")
        }
    }
}

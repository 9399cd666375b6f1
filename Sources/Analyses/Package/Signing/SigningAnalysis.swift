import Bundles
import RuleEngine
import Support

/// Whether each bundle is what was signed, who signed it, and what that entitles it to.
package struct SigningAnalysis: Analysis {
    package static let rules = checks.map(\.rule)

    private let verifies: Bool
    private let today: Day

    /// The other families and the inventory need to know the kind of build.
    package static func isNeeded(by settings: AuditSettings) -> Bool { settings.runsOtherFamily }

    package init(settings: AuditSettings) {
        verifies = Self.rules.contains(where: settings.runs)
        today = settings.today
    }

    package func fileReader(for bundles: [AppBundle], shared: inout Facts) -> (any FileReader)? {
        let budget = shared[SigningBudget.self] ?? SigningBudget()
        shared[SigningBudget.self] = budget
        return SigningReader(verifies: verifies, budget: budget)
    }

    package func conclude(_ inspection: inout Inspection, shared: inout Facts) {
        let tree = verifies ? FileTree(of: inspection.bundles) : nil
        var work = shared[SealWork.self] ?? SealWork()
        for index in inspection.bundles.indices {
            let bundle = inspection.bundles[index]
            guard let signing = BundleSigning(of: bundle, in: tree, steps: &work.steps) else {
                if verifies, bundle.coverage.wasSearched, !bundle.coverage.hasUnreadFiles {
                    inspection.errors.append(
                        InputError("it has no executable whose signature could be checked", file: bundle.path))
                }
                continue
            }
            inspection.bundles[index].facts[SigningIdentity.self] = signing.identity
            guard work.steps > 0 else {
                inspection.errors.append(SealWork.error)
                inspection.bundles[index].coverage.hasUnreadFiles = true
                continue
            }
            inspection.bundles[index].facts[BundleSigning.self] = signing
        }
        shared[SealWork.self] = work
    }

    package func findings(in bundle: AppBundle, of inspection: Inspection) -> [Finding] {
        guard let signing = bundle.facts[BundleSigning.self], !signing.code.isForSimulator else { return [] }
        let context = SigningContext(bundle: bundle, signing: signing, today: today)
        return checks.flatMap { check in
            check.observe(context).map { observation in Finding(observation, of: check.rule, in: bundle) }
        }
    }

    package func hints(in bundle: AppBundle, of inspection: Inspection) -> [Hint] {
        guard bundle.facts[BundleSigning.self]?.code.isForSimulator == true else { return [] }
        return [Hint(.simulatorBuild, "This build is for the simulator")]
    }

    package static func earlierState(of stored: StoredBundle) -> (any EarlierState)? { EarlierSigning() }
}

extension Topic {
    package static let simulatorBuild = Topic("simulator-build")
}

/// The remaining budget for checking one input's files against CodeResources. A step is one instruction of a rule's
/// pattern.
private struct SealWork {
    static let error = InputError("checking its seals is over the limit of 100,000,000 steps")

    var steps = 100_000_000
}

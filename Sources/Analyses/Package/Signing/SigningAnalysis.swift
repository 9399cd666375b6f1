import Bundles
import Plist
import RuleEngine
import Support

/// Whether each bundle is what was signed, who signed it, and what that entitles it to.
package struct SigningAnalysis: Analysis {
    /// Whoever signs the app signs its SDKs too.
    package static let attributesFindings = false
    package static let rules = checks.map(\.rule)

    private let verifies: Bool
    private let today: Day

    /// The other families, the inventory and the user's rules need the entitlements and the kind of build.
    package static func isNeeded(by settings: AuditSettings) -> Bool {
        settings.runsOtherFamily || !settings.userRules.isEmpty
    }

    package init(settings: AuditSettings) {
        verifies = Self.rules.contains(where: settings.runs)
        today = settings.today
    }

    package func fileReader(for bundles: [AppBundle], budgets: InputBudgets) -> (any FileReader)? {
        SigningReader(verifies: verifies, messages: budgets[.signedMessages], parsing: budgets[.signedBytes])
    }

    package func conclude(_ inspection: inout Inspection, budgets: InputBudgets) {
        let tree = verifies ? FileTree(of: inspection.bundles) : nil
        let steps = budgets[.sealSteps]
        for index in inspection.bundles.indices {
            let bundle = inspection.bundles[index]
            guard let signing = BundleSigning(of: bundle, in: tree, steps: steps) else {
                if verifies, bundle.coverage.wasSearched, !bundle.coverage.hasUnreadFiles {
                    inspection.errors.append(
                        InputError("it has no executable whose signature could be checked", file: bundle.path))
                }
                continue
            }
            inspection.bundles[index].facts[SigningIdentity.self] = signing.identity
            inspection.bundles[index].entitlements = KeyLocation(
                file: signing.executable, steps: [PlistEntry("entitlements", .dictionary(signing.code.entitlements))])
            guard !steps.isExceeded else {
                inspection.errors.append(steps.error)
                inspection.bundles[index].coverage.hasUnreadFiles = true
                continue
            }
            inspection.bundles[index].facts[BundleSigning.self] = signing
        }
    }

    package func findings(in bundle: AppBundle, of inspection: Inspection) -> [Finding] {
        guard let signing = bundle.facts[BundleSigning.self] else { return [] }
        let context = SigningContext(bundle: bundle, signing: signing, today: today)
        return checks.filter { check in signing.allows(check.rule) }.flatMap { check in
            check.observe(context).map { observation in Finding(observation, of: check.rule, in: bundle) }
        }
    }

    /// A rule that is silent because there was no signature to read has decided nothing.
    package func undecided(in bundle: AppBundle) -> [Hint] {
        guard let signing = bundle.facts[BundleSigning.self] else { return [] }
        var reasons: [(lead: String, name: String?)] = signing.unreadSignatures.map { name in
            ("Signatures that are damaged, or do not cover their entitlements", name)
        }
        if signing.isForSimulator {
            reasons.append(("This build is for the simulator", nil))
        } else if signing.code.lacksCertificate {
            reasons.append(("This build is not signed with a certificate", nil))
        }
        return Self.rules.flatMap { rule in
            reasons.map { reason in Hint(rule: rule.id, topics: [], reason.lead, name: reason.name) }
        }
    }

    package static func earlierState(of stored: StoredBundle) -> (any EarlierState)? { EarlierSigning() }
}

extension BundleSigning {
    private static let integrityRules: Set = ["code-modified", "resources-modified", "signer-untrusted"]

    /// A simulator build is only verified, and only where it has a certificate.
    fileprivate func allows(_ rule: Rule) -> Bool { !isForSimulator || Self.integrityRules.contains(rule.id) }
}

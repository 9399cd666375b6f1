import Bundles
import Hosts
import Plist
import RuleEngine

/// The data available to the checks of the ATS configuration.
struct PolicyContext: BundleUnderPolicy {
    let bundle: AppBundle
    let policy: Policy
    let isMainApp: Bool
    let settings: AuditSettings

    /// One observation for each key that has this kind of config issue.
    func issues(_ kind: ConfigIssue.Kind) -> [Observation] {
        policy.issues.filter { issue in issue.kind == kind }.map { issue in
            Observation(
                subject: issue.location.key, location: .key(issue.location), message: issue.explanation,
                fix: issue.fix)
        }
    }

    /// The OS versions on which a domain exception takes effect.
    func span(of entry: ExceptionEntry) -> String {
        let isAddress = entry.pattern.domain == nil
        guard isAddress, target.oldestOS < target.milestones.addresses else { return target.supportedSpan }
        return target.span(since: target.milestones.addresses) + " (before that, ATS does not cover addresses at all)"
    }

    /// The OS versions that support the keys for web content, media and local networking.
    var spanOfFineGrainedKeys: String { target.span(since: target.milestones.fineGrainedKeys) }
}

import Bundles
import Gate
import RuleEngine
import Support

/// The findings of one rule and one owner in all the bundles of an app, which share their guidance.
struct FindingGroup {
    static let titleOfSDKs = "Findings in third-party SDKs"

    /// Never empty.
    let findings: [JudgedFinding]
    /// Sorted by descending confidence.
    let statements: [Statement]
    /// The fix that is shown once for the whole group. Nil if each statement has its own.
    let sharedFix: String?

    private init(_ findings: [JudgedFinding]) {
        self.findings = findings
        statements = Statement.all(in: findings).sorted(descendingBy: \.first.confidence)
        sharedFix = Self.commonestFix(of: statements, usual: findings[0].rule.guidance.fix)
    }

    /// The most common fix, with the rule's default winning a tie. Nil if there are several fixes, all different, and
    /// none is the default.
    private static func commonestFix(of statements: [Statement], usual: String) -> String? {
        let alike = statements.grouped(by: \.first.fix)
        let highestCount = alike.map(\.members.count).max()
        let commonest = alike.filter { group in group.members.count == highestCount }.map(\.key)
        if commonest.contains(usual) { return usual }
        let allDiffer = alike.count > 1 && highestCount == 1
        return allDiffer ? nil : commonest.first
    }

    /// Most severe first. Within one severity, groups with only low-confidence findings come last.
    private static func groups(of findings: [JudgedFinding]) -> [FindingGroup] {
        let groups = findings.grouped(by: \.ruleIdentity).flatMap { ofRule in
            ofRule.members.grouped(by: \.component).map { group in FindingGroup(group.members) }
        }
        let sureFirst = groups.filter { group in !group.isUnsure } + groups.filter(\.isUnsure)
        return sureFirst.sorted(descendingBy: \.severity)
    }

    /// Omits each finding that another subsumes, unless it fails the gate and the subsuming finding does not.
    static func groups(ofDistinct findings: [JudgedFinding]) -> [FindingGroup] {
        let subsuming = findings.filter { judged in judged.finding.subsumes != nil }
            .keyed { judged in KeyInBundle(key: judged.finding.subsumes, bundlePath: judged.finding.bundlePath) }
        let distinct = findings.filter { judged in
            let place = KeyInBundle(key: judged.finding.key, bundlePath: judged.finding.bundlePath)
            guard let including = subsuming[place] else { return true }
            return judged.failsGate && !including.failsGate
        }
        return groups(of: distinct)
    }

    var rule: Rule { findings[0].rule }
    /// Nil for the app's own findings.
    var component: String? { findings[0].component }
    /// The rule's title, with the SDK if there is one.
    var title: String { rule.title + (component.map { sdk in " (in \(sdk))" } ?? "") }
    /// The id that the tester gave a manual finding. Nil for the findings of a rule.
    var manualID: String? { findings[0].isManual ? findings[0].subject : nil }

    var severity: Severity { findings[0].severity }
    var needsReview: Bool { findings.contains(where: \.finding.needsReview) }
    /// Whether all its findings are of low confidence.
    var isUnsure: Bool { statements[0].first.isUnsure }

    /// Nil unless every statement is about the same bundles.
    var commonBundles: [String]? {
        let bundles = statements[0].bundles
        return statements.allSatisfy { statement in statement.bundles == bundles } ? bundles : nil
    }

    /// Nil if the statement's fix is the group's `sharedFix`.
    func ownFix(of statement: Statement) -> String? {
        statement.first.fix == sharedFix ? nil : statement.first.fix
    }
}

private struct KeyInBundle: Hashable {
    let key: FindingKey?
    let bundlePath: String
}

import Bundles
import Gate
import RuleEngine
import Support

/// What one rule says in the same words of one bundle or of several, so that a report says it once.
struct Statement {
    /// One for each bundle, and never none.
    let findings: [JudgedFinding]

    static func all(in findings: [JudgedFinding]) -> [Statement] {
        // Most apps have their findings in one bundle, and then none need be compared.
        let spansBundles = findings.contains { judged in judged.finding.bundlePath != findings[0].finding.bundlePath }
        guard spansBundles else { return findings.map { finding in Statement(findings: [finding]) } }
        let alike = findings.grouped { judged in
            [judged.subject, judged.finding.message.gist, judged.fix, judged.qualifiers]
        }
        return alike.map { group in Statement(findings: group.members) }
    }

    var first: JudgedFinding { findings[0] }
    var text: String { first.finding.message.gist }
    var bundles: [String] { findings.map(\.bundle) }

    /// A framework that several bundles load gives them all the same evidence.
    var evidence: [Evidence] { findings.count == 1 ? first.evidence : findings.flatMap(\.evidence).uniqued() }

    /// The places of the fault apart from the first finding's own, where no evidence shows them.
    var otherPlaces: [Location] {
        let inOtherBundles = findings.dropFirst().filter(\.evidence.isEmpty)
        return first.finding.related + inOtherBundles.flatMap { judged in [judged.place] + judged.finding.related }
    }

    /// A binary plist has no lines, so a further key of the same one goes by its path of keys.
    func reference(to other: Location) -> String {
        let isInSamePlist = other.key != nil && other.file == first.location.file
        return isInSamePlist && other.position == nil ? other.shownKeyPath.joined(separator: " > ") : other.reference
    }
}

import Bundles
import Gate
import RuleEngine
import Support

/// Findings of one rule that have the same wording in one or more bundles, merged so that a report shows them once.
struct Statement {
    /// One finding for each bundle. Never empty.
    let findings: [JudgedFinding]

    static func all(in findings: [JudgedFinding]) -> [Statement] {
        // Most apps have all their findings in one bundle, in which case there is nothing to merge.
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

    /// Deduplicated, since a framework that several bundles load gives each of them the same evidence.
    var evidence: [Evidence] { findings.count == 1 ? first.evidence : findings.flatMap(\.evidence).uniqued() }

    /// The locations other than the first finding's own, unless evidence items already show them.
    var otherPlaces: [Location] {
        let inOtherBundles = findings.dropFirst().filter(\.evidence.isEmpty)
        return first.finding.related + inOtherBundles.flatMap { judged in [judged.place] + judged.finding.related }
    }

    /// A binary plist has no line numbers, so another key in the same plist is identified by its key path.
    func reference(to other: Location) -> String {
        let isInSamePlist = other.key != nil && other.file == first.location.file
        return isInSamePlist && other.position == nil ? other.shownKeyPath.joined(separator: " > ") : other.reference
    }
}

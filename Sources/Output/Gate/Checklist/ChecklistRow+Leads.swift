import Bundles
import Cryptography
import Redaction
import RuleEngine
import Support

extension ChecklistRow {
    private static let idLength = 12

    /// An id for each thing that a tester must look at to answer this row. Addresses and folders are left out, so the
    /// ids survive a rebuild. A retest compares them to find the rows with new leads.
    package var leadIDs: [String] {
        let ofFindings = findings.flatMap { judged in
            [judged.finding.key.name]
                + judged.evidence.map { item in "\(judged.rule.id) \(item.text) \(item.origin.lastPathComponent)" }
        }
        let ofHints = hints.map { hint in
            [hint.lead, hint.name, hint.location?.file.lastPathComponent].compactMap(\.self).joined(separator: " ")
        }
        // The functions of a stripped executable all have the same description, so one more of them is a new lead.
        var occurrences: [String: Int] = [:]
        return (ofFindings + ofHints + coverageGaps).map { lead in
            occurrences[lead, default: 0] += 1
            return Self.id(of: "\(occurrences[lead, default: 0]) \(lead.masked)")
        }
    }

    /// What an answer's `seen` must be to match exactly these leads.
    package var digestOfLeads: String { Self.id(of: leadIDs.sorted().joined()) }

    private static func id(of text: String) -> String { String(text.fingerprint.prefix(idLength)) }
}

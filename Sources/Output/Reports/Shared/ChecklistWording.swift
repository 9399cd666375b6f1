import Gate
import Support

/// The checklist wording that all formats share.
enum ChecklistWording {
    static let title = "OWASP MASTG checklist"
    static let scope = """
        These are the static iOS tests that the checks which ran bear on. The MASTG has others, and its dynamic tests \
        need a device.
        """

    /// Describes what could not be read, once for all the rows that cannot pass because of it.
    static func coverageGaps(in rows: [ChecklistRow]) -> String? {
        let sentences = rows.flatMap(\.coverageGaps).uniqued()
        return sentences.isEmpty ? nil : sentences.joined(separator: " ")
    }

    /// "2 fail, 3 review, 5 pass".
    static func tally(of rows: [ChecklistRow]) -> String {
        let counts = ChecklistRow.Status.allCases.compactMap { status -> String? in
            let count = rows.count { row in row.status == status }
            return count == 0 ? nil : "\(count) \(status.rawValue)"
        }
        return counts.joined(separator: ", ")
    }
}

extension ChecklistRow {
    /// The row's note, for a report that has already described the coverage gaps.
    var shortNote: String { coverageGaps.isEmpty ? advice : "Not all was read. \(advice)" }

    /// `shortNote`, preceded by the rules that have findings for this test.
    var noteWithRules: String { rules.isEmpty ? shortNote : "See \(rules.listed()). \(shortNote)" }
}

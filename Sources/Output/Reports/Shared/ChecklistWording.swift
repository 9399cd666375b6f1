import Gate
import Support

/// What every format says of the checklist.
enum ChecklistWording {
    static let title = "OWASP MASTG checklist"
    static let scope = """
        These are the static iOS tests that the checks which ran bear on. The MASTG has others, and its dynamic tests \
        need a device.
        """

    /// What was not read, said once for all the rows that it keeps from passing.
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
    /// The note, where the report has said above what was not read.
    var shortNote: String { coverageGaps.isEmpty ? advice : "Not all was read. \(advice)" }

    /// The same, after the rules whose findings bear on the test.
    var noteWithRules: String { rules.isEmpty ? shortNote : "See \(rules.listed()). \(shortNote)" }
}

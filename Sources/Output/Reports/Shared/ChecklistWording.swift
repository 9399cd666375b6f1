import Bundles
import Gate
import Redaction
import RuleEngine
import Support

/// The checklist wording that all formats share.
enum ChecklistWording {
    static let title = "OWASP MASTG checklist"
    static let scope = """
        These are the iOS tests of the OWASP Mobile Application Security Testing Guide (MASTG) that this audit covers. \
        "Review" means that neither the scan nor the tester has decided the test. OWASP's profiles say which apps a test \
        is for: L1 for all apps, L2 for apps with sensitive data, R for apps that must resist tampering, and P for privacy.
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
            return count == 0 ? nil : "\(count) \(status.label)"
        }
        return counts.joined(separator: ", ")
    }
}

extension [ChecklistRow] {
    /// By MASVS category. The categories with the most failures come first, and so do the worst rows of each.
    var byCategory: [Group<String, ChecklistRow>] {
        let order = map(\.test.category).uniqued()
        let worstFirst = ChecklistRow.Status.allCases.flatMap { status in filter { row in row.status == status } }
        return worstFirst.grouped(by: \.test.category)
            .sorted(by: { group in order.firstIndex(of: group.key) ?? 0 })
            .sorted(descendingBy: { group in group.members.count { row in row.status == .fail } })
    }
}

extension ChecklistRow {
    static let usualNameCount = 4
    private static let maxNameLength = 100
    private static let reopened = "Open again: the leads have changed since the tester answered this test."

    /// Whether a reader has to act on it, or the tester has something to say about it.
    var needsAttention: Bool { status == .fail || status == .review || answer != nil }

    /// "L1, L2".
    var profiles: String { test.profiles.joined(separator: ", ") }

    /// What the scan has to say. The tester's own note is not part of it.
    var note: String {
        (coverageGaps + sentencesOnHints(naming: Self.usualNameCount) + [conclusion]).joined(separator: " ")
    }

    /// The note for a report that has already described the coverage gaps, after the rules that have findings.
    func shortNote(naming limit: Int) -> String {
        let references = rules.isEmpty ? [] : ["See \(rules.listed())."]
        let gaps = coverageGaps.isEmpty ? [] : ["Some code was not read."]
        return (references + sentencesOnHints(naming: limit) + gaps + [conclusion]).joined(separator: " ")
    }

    /// Who decided the status and why, or else what to check.
    var conclusion: String {
        if answer != nil { return "Decided by the tester." }
        return isReopened ? "\(Self.reopened) \(advice)" : advice
    }

    /// The result as a statement, for a client, who cannot act on instructions to the tester.
    var resultForClient: String {
        guard status == .review else { return conclusion }
        if isReopened { return Self.reopened }
        return coverageGaps.isEmpty
            ? "Not decided: this needs a manual test." : "Not decided: some of the app could not be read."
    }

    /// "MASTG-TEST-0321 Hardcoded HTTP URLs (L1, L2)".
    var heading: String { "\(test.id) \(test.title)" + (profiles.isEmpty ? "" : " (\(profiles))") }

    /// One sentence for each kind of hint, with up to `limit` of the functions or files that it was seen in.
    func sentencesOnHints(naming limit: Int) -> [String] {
        hints.grouped(by: \.lead).map { alike in
            // An SDK's name says more than those of its functions.
            let own = alike.members.filter { hint in hint.component == nil }.compactMap(\.shownName).uniqued()
            let sdks = alike.members.compactMap(\.component).uniqued()
            let lists = [
                own.lazy.map { name in name.truncated(to: Self.maxNameLength) }.listed(limit: limit),
                sdks.isEmpty ? "" : "in the \(sdks.count == 1 ? "SDK" : "SDKs") \(sdks.listed(limit: limit))",
            ].filter { list in !list.isEmpty }
            return lists.isEmpty ? "\(alike.key)." : "\(alike.key): \(lists.joined(separator: "; "))."
        }
    }
}

extension Hint {
    /// A function without a name is given by its address.
    fileprivate var shownName: String? {
        guard let name, case .function(nil, let address, _) = location else { return name }
        return "\(name) at \(address.hexadecimalLiteral)"
    }
}

extension ChecklistRow.Status {
    /// Short enough for a narrow column.
    var label: String { self == .notApplicable ? "n/a" : rawValue }
}

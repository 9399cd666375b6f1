import Bundles
import Gate
import RuleEngine
import Support

// The lines that close a report.

extension AuditResult {
    private static let filesListed = 5

    /// Notes on what was not examined, so that a lack of findings is not mistaken for a clean result.
    var notesOnUnreadParts: [String] { [noteOnUnknownPolicy].compactMap(\.self) + notesOnSearch }

    /// Those notes, and one on the families of rules that did not run.
    func coverageNotes(_ settings: ReportSettings) -> [String] {
        notesOnUnreadParts + (inspection.bundles.isEmpty ? [] : [settings.noteOnFamilies].compactMap(\.self))
    }

    var hasHiddenCode: Bool {
        inspection.purpose == .scan && inspection.bundles.contains { bundle in !bundle.coverage.gaps.isEmpty }
    }

    /// Nil unless the input is a bare Mach-O.
    var noteOnUnknownPolicy: String? {
        guard inspection.isBareExecutable else { return nil }
        return "There is no Info.plist, so the app's ATS policy is unknown. Its code was judged under default ATS."
    }

    private var notesOnSearch: [String] {
        guard inspection.purpose == .scan, !inspection.bundles.isEmpty else { return [] }
        guard inspection.bundles.contains(where: \.coverage.wasSearched) else {
            return [
                "Code and resources were not searched (\(whyNothingWasSearched)), so the rules about them did not run."
            ]
        }
        return [noteOnArchives, noteOnUnfollowedCode].compactMap(\.self)
    }

    private var noteOnArchives: String? {
        let archives = inspection.bundles.flatMap(\.coverage.unopenedArchives).uniqued().map(\.lastPathComponent)
        guard !archives.isEmpty else { return nil }
        return "Archives inside the app were not searched: \(archives.listed(limit: Self.filesListed))."
    }

    private var noteOnUnfollowedCode: String? {
        // Skip encrypted and missing executables, which the report already mentions.
        let hidden = Set(inspection.bundles.flatMap(\.coverage.gaps).map(\.file))
        let unfollowed = inspection.bundles.flatMap(\.coverage.unfollowedCode).uniqued()
        return unfollowed.filter { code in !hidden.contains(code.file) }.note(
            ending: "problems in that code may have been missed")
    }

    /// "FAIL: 2 findings at or above medium. In all: 1 high, 3 medium (2 of low confidence), 2 low, 1 waived."
    func verdictLine(_ settings: ReportSettings, countsRetest: Bool = true) -> String {
        let totals = totals(settings)
        let inAll = totals.isEmpty ? nil : "In all: \(totals.joined(separator: ", "))."
        let since = countsRetest ? retest.map { retest in "Since the baseline: \(retest.summary)." } : nil
        return ["\(outcome(settings)).", since, inAll, noteOnUnreadCode].compactMap(\.self).joined(separator: " ")
    }

    private var noteOnUnreadCode: String? {
        let languages = inspection.bundles.flatMap(\.coverage.unreadCode).map(\.language).uniqued()
        guard inspection.purpose == .scan, !languages.isEmpty else { return nil }
        return "The app's \(languages.listed()) code was searched for strings, but its behaviour was not analysed."
    }

    private var whyNothingWasSearched: String {
        if inspection.isBarePlist { return "the input is only a plist" }
        return inspection.errors.isEmpty ? "--config-only" : "see the errors"
    }

    private func outcome(_ settings: ReportSettings) -> String {
        switch verdict {
        case .incomplete:
            return "INCOMPLETE: \(inspection.errors.count.counting("error")), so this is not a clean result"
        case .fail:
            return "FAIL: \(gateSummary(settings.level))"
        case .pass:
            if inspection.serverCoverage?.probed == 0 { return "NOTHING PROBED: no server was contacted" }
            let hasUnsureFinding = findings.contains { finding in
                finding.status != .unchanged && settings.level.fails(finding.severity)
            }
            let proviso = hasUnsureFinding ? " with \(settings.minimumConfidence.rawValue) confidence" : ""
            return "PASS: \(gateSummary(settings.level))\(proviso)"
        }
    }

    private func gateSummary(_ level: GateLevel) -> String {
        guard level != .never else { return "the gate is off" }
        let noun = comparedWith == nil ? "finding" : "new or wider finding"
        let failing = findings.count(where: \.failsGate)
        return "\(failing == 0 ? "no \(noun)" : failing.counting(noun)) at or above \(level.name)"
    }

    /// A count such as "3 medium". It also counts the findings that are severe enough to fail the gate but do not, so
    /// that the numbers in the verdict line add up.
    private func total(of severity: Severity, _ settings: ReportSettings) -> String? {
        let all = findings.filter { finding in finding.severity == severity }
        guard !all.isEmpty else { return nil }
        let total = "\(all.count) \(severity.rawValue)"
        let excused = all.filter { finding in settings.level.fails(severity) && !finding.failsGate }
        let byExcuse = excused.sorted(descendingBy: \.confidence).grouped { finding in
            finding.status == .unchanged ? "still open" : "of \(finding.confidence.rawValue) confidence"
        }
        guard !byExcuse.isEmpty else { return total }
        let excuses = byExcuse.map { group in "\(group.members.count) \(group.key)" }
        return "\(total) (\(excuses.joined(separator: ", ")))"
    }

    private func totals(_ settings: ReportSettings) -> [String] {
        var totals = Severity.allCases.compactMap { severity in total(of: severity, settings) }
        func add(_ count: Int, _ label: String) {
            if count > 0 { totals.append("\(count) \(label)") }
        }
        add(acceptedRisks.count, "waived")
        add(inspection.serverCoverage?.unprobed ?? 0, "not probed")
        if hasHiddenCode { totals.append("some code not inspected") }
        if inspection.isBareExecutable { totals.append("policy unknown") }
        return totals
    }
}

extension ReportSettings {
    var noteOnFamilies: String? {
        familiesNotRun.isEmpty ? nil : "Not checked: \(familiesNotRun.listed()). Add --checks all to check these too."
    }
}

extension RetestCounts {
    /// "1 new, 3 still open, 0 fixed".
    var summary: String {
        let parts = [
            "\(new) new", wider > 0 ? "\(wider) wider" : nil, "\(stillOpen) still open", "\(fixed) fixed",
            notRetested > 0 ? "\(notRetested) not retested" : nil,
        ]
        return parts.compactMap(\.self).joined(separator: ", ")
    }
}

extension Coverage.UnfollowedCode.Reason {
    fileprivate var phrase: String {
        switch self {
        case .encrypted: "encrypted"
        case .otherArchitecture: "no arm64 code"
        case .unreadableTables: "its tables of functions or imports cannot be read"
        case .pastLimit: "only in part, because the analysis reached its work limit"
        }
    }
}

extension [Coverage.UnfollowedCode] {
    private static let maxNames = 3

    /// A sentence that says which code was not followed, and why. Nil if all was.
    package func note(ending consequence: String) -> String? {
        guard !isEmpty else { return nil }
        let lists = grouped(by: \.reason).map { group in
            let names = group.members.flatMap { code in
                let file = code.file.lastPathComponent
                return code.functions.isEmpty ? [file] : code.functions.map { function in "\(function) of \(file)" }
            }
            return "\(names.listed(limit: Self.maxNames)) (\(group.key.phrase))"
        }
        return "Calls were not followed in \(lists.joined(separator: "; ")), so \(consequence)."
    }
}

import Bundles
import RuleEngine
import Support

/// What an audit did not read. No test that asks about it can pass.
struct CoverageGaps {
    /// One kind of thing that was not read.
    private struct Gap {
        /// The least reading that needs it.
        let level: StandardTest.Reading
        let lead: String
        let files: [String]
    }

    private static let maxFiles = 3

    private let inspection: Inspection
    private let gaps: [Gap]

    init(in inspection: Inspection) {
        self.inspection = inspection
        let coverage = inspection.bundles.map(\.coverage)
        let hidden = coverage.flatMap(\.gaps)
        let missing = hidden.filter { gap in gap.reason == .missing }.map(\.file)
        let encrypted = hidden.filter { gap in gap.reason == .encrypted }.map(\.file)
        let unfollowed = Set(coverage.flatMap(\.unfollowedCode).map(\.file)).subtracting(encrypted).sorted()
        gaps = [
            Gap(level: .headers, lead: "Missing code", files: missing),
            Gap(level: .code, lead: "Encrypted code, which needs a decrypted copy", files: encrypted),
            Gap(level: .code, lead: "Code whose calls were not followed", files: unfollowed),
            Gap(level: .files, lead: "Archives that were not searched", files: coverage.flatMap(\.unopenedArchives)),
        ]
    }

    /// Nil unless the user's own choice left out what a test reads.
    func reasonToSkip(_ reading: StandardTest.Reading) -> String? {
        guard reading > .plist, inspection.errors.isEmpty, !inspection.bundles.contains(where: \.coverage.wasSearched)
        else { return nil }
        return inspection.isBarePlist ? "A bare plist has no code." : "--config-only reads no code."
    }

    /// Empty if all that the test reads was read.
    func sentences(about test: StandardTest) -> [String] {
        let reading = test.reads
        var sentences: [String] = []
        let hasUnreadFiles = reading > .plist && inspection.bundles.contains(where: \.coverage.hasUnreadFiles)
        if hasUnreadFiles || !inspection.errors.isEmpty { sentences.append("Part of the input could not be read.") }
        if reading == .plist, inspection.isBareExecutable { sentences.append("There is no Info.plist.") }
        for gap in gaps where gap.level <= reading && !gap.files.isEmpty {
            let names = gap.files.map(\.lastPathComponent).uniqued()
            sentences.append("\(gap.lead): \(names.listed(limit: Self.maxFiles)).")
        }
        // The strings of such code are searched, so it leaves open only the tests about calls.
        let unread = inspection.bundles.flatMap(\.coverage.unreadCode).filter { code in
            reading == .code && !code.coveredFamilies.contains(test.family)
        }
        if !unread.isEmpty {
            sentences.append("Code that no rule reads: \(unread.map(\.language).uniqued().listed()).")
        }
        return sentences
    }
}

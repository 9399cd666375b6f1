import Bundles
import CheckedBytes
import Gate
import Redaction
import RuleEngine
import Support

/// Compiler-style lines, which Xcode shows beside the plist.
struct XcodeReporter: Reporter {
    /// Xcode takes a line's level from the last of these words that is followed by a colon, anywhere in the line.
    private static let levelWords = ["error", "warning", "note", "notice", "fixit"]
    /// Xcode's pattern for a path stops at these.
    private static let charactersBarredFromPaths = ":'\"".unicodeScalars

    func items(for result: AuditResult) -> [String] {
        let input = result.inspection.path
        let errors = result.inspection.errors.map { error in "error: " + Self.withoutLevels(error.describe(in: input)) }
        let notes = [result.noteOnUnknownPolicy].compactMap(\.self).map { note in
            "warning: " + Self.withoutLevels("\(input): \(note)")
        }
        return (errors + notes + result.findings.map(line)).map { line in line.masked.neutralizedLine + "\n" }
    }

    private func line(for finding: JudgedFinding) -> String {
        let message = Self.withoutLevels(finding.fullMessage.truncated(to: AnnotationLevel.maxMessageLength))
        return "\(prefix(for: finding.place))\(level(of: finding).rawValue): \(message) [\(finding.rule.id)]"
    }

    /// Xcode fails the build on any `error:` line, whatever the exit status, so only gate failures are errors.
    private func level(of finding: JudgedFinding) -> AnnotationLevel {
        let level = AnnotationLevel(inLogFor: finding)
        return level == .error && !finding.failsGate ? .warning : level
    }

    private func prefix(for place: Location) -> String {
        let hasBarredCharacter = place.file.unicodeScalars.contains(where: Self.charactersBarredFromPaths.contains)
        if hasBarredCharacter || Self.endsWithLevelWord(place.file) { return "" }
        return "\(place.file):\(place.line):\(place.column): "
    }

    /// Escapes each colon that follows a word in `levelWords`, so that Xcode does not read that word as the level.
    private static func withoutLevels(_ text: String) -> String {
        var result = ""
        for scalar in text.unicodeScalars {
            if scalar == ":", endsWithLevelWord(result) {
                result += "\\u{3A}"
            } else {
                result.unicodeScalars.append(scalar)
            }
        }
        return result
    }

    private static func endsWithLevelWord(_ text: String) -> Bool {
        levelWords.contains { word in
            text.utf8.suffix(word.utf8.count).lazy.map(\.lowercased).elementsEqual(word.utf8)
        }
    }
}

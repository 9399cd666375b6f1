import Gate
import RuleEngine

/// The three levels of SARIF, which Xcode and GitHub have too.
enum AnnotationLevel: String {
    case error, warning, note

    init(_ severity: Severity) {
        switch severity {
        case .high: self = .error
        case .medium: self = .warning
        case .low, .info: self = .note
        }
    }

    /// The level for a build log, where findings that the baseline accepts must not look like failures.
    init(inLogFor finding: JudgedFinding) {
        self = finding.status == .unchanged ? .note : AnnotationLevel(finding.severity)
    }

    /// The maximum length of an annotation's message, in characters.
    static let maxMessageLength = 2000
}

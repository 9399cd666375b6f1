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

    /// For a build's log, where what the baseline accepts must not read as a failure.
    init(inLogFor finding: JudgedFinding) {
        self = finding.status == .unchanged ? .note : AnnotationLevel(finding.severity)
    }

    /// The most characters of a message in an annotation.
    static let maxMessageLength = 2000
}

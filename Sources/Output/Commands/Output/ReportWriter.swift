import Gate
import Redaction
import Reports
import Support

/// Writes one report piece by piece, as the results of the inputs arrive.
final class ReportWriter {
    let format: ReportFormat
    private let reporter: any Reporter
    private let destination: Destination
    /// Whether the next item needs a separator before it.
    private var hasItems = false
    /// The items that wait for an overview.
    private var heldBack: [String] = []

    init(format: ReportFormat, settings: ReportSettings, destination: Destination) {
        self.format = format
        self.reporter = format.reporter(settings)
        self.destination = destination
    }

    /// Whether this is the text report on standard output, which a person reads beside standard error.
    var isTextOnStandardOutput: Bool {
        format == .text && destination.isStandardOutput
    }

    func begin() {
        destination.write(reporter.header)
    }

    func add(_ result: AuditResult) {
        let items = reporter.items(for: result)
        guard !items.isEmpty else { return }
        // A report on one app can be hundreds of megabytes, which must not be copied again.
        let text = items.count == 1 ? items[0] : items.joined(separator: reporter.separator)
        if hasItems, !reporter.separator.isEmpty { emit(reporter.separator) }
        emit(text)
        hasItems = true
    }

    private func emit(_ text: String) {
        if reporter is any OverviewReporter { heldBack.append(text) } else { destination.write(text) }
    }

    func finish(with summary: RunSummary) throws(InputError) {
        if let reporter = reporter as? any OverviewReporter { destination.write(reporter.overview(summary)) }
        for piece in heldBack { destination.write(piece) }
        destination.write(reporter.footer(summary))
        try destination.finish()
    }
}

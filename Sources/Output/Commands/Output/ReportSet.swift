import Bundles
import Files
import Gate
import Reports
import Support

/// Every report of one run, each written as the results arrive.
final class ReportSet {
    /// The maximum number of one input's errors and warnings on standard error. The reports list all the errors.
    private static let errorsShownPerInput = 20

    private let writers: [ReportWriter]
    private(set) var summary: RunSummary

    /// Opens every file before any work is done, so that a bad path fails at once. `inputs` are the files and folders
    /// that a report must not overwrite or be written into.
    init(_ invocation: Invocation, settings: ReportSettings, inputs: [Path]) throws(InputError) {
        let requests = try ReportRequest.all(in: invocation)
        let places = try requests.map { request throws(InputError) in try OutputPlace(request.path, sparing: inputs) }
        var writers: [ReportWriter] = []
        for (request, destination) in zip(requests, try Destination.openAll(places)) {
            var settings = settings
            settings.style = TextStyle(color: invocation[.color], isStandardOutput: destination.isStandardOutput)
            writers.append(ReportWriter(format: request.format, settings: settings, destination: destination))
        }
        self.writers = writers
        summary = RunSummary(
            keepsApps: requests.map(\.format).contains { format in format.comparesApps || format == .cyclonedx })

        // Begin only after all outputs are open, so that a bad path leaves no partial report on standard output.
        for writer in writers {
            writer.begin()
        }
    }

    func includes(_ format: ReportFormat) -> Bool {
        writers.contains { writer in writer.format == format }
    }

    func add(_ result: AuditResult) {
        summary.add(result)
        for writer in writers {
            writer.add(result)
        }
        showErrors(of: result)
    }

    /// Finishes every report that can be finished, and then throws the first failure.
    func finish() throws(InputError) {
        var failures: [InputError] = []
        for writer in writers {
            do {
                try writer.finish(with: summary)
            } catch {
                failures.append(error)
            }
        }
        // The text report ends with the same line.
        if summary.inputCount > 1, !hasTextOnStandardOutput {
            Console.say(summary.line)
        }
        if let failure = failures.first { throw failure }
    }

    private var hasTextOnStandardOutput: Bool {
        writers.contains(where: \.isTextOnStandardOutput)
    }

    /// Repeats an input's errors on standard error, unless the text report has just put them on the same screen.
    private func showErrors(of result: AuditResult) {
        if hasTextOnStandardOutput, Console.isTerminal, OutputFile.standardOutput.isTerminal { return }
        let inspection = result.inspection
        for error in (inspection.errors + inspection.warnings).prefix(Self.errorsShownPerInput) {
            Console.say(error.describe(in: inspection.path))
        }
    }
}

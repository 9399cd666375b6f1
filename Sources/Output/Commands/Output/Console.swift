import Files
import Redaction
import Reports
import Support

/// Standard error, where errors, notices and progress go.
enum Console {
    static let isTerminal = OutputFile.standardError.isTerminal

    /// Moves to the start of the line, and erases it.
    private static let clearLine = "\r\u{1B}[K"
    /// For a terminal that does not know its size.
    private static let assumedWidth = 80
    private static let narrowestProgress = 10

    /// Prints one line, replacing the progress line if there is one.
    static func say(_ message: String) {
        let line = "\(Tool.name): \(message)".sanitized + "\n"
        write(isTerminal ? clearLine + line : line)
    }

    /// Shows a line that the next one replaces, on a terminal only. Nil clears it.
    static func progress(_ message: String?) {
        guard isTerminal else { return }
        guard let message else { return write(clearLine) }

        // The last column stays free, since a line that wraps could not be erased.
        let width = OutputFile.standardError.terminalWidth ?? assumedWidth
        let room = max(narrowestProgress, width - 1)
        write(clearLine + message.sanitized.truncated(to: room))
    }

    /// A failure is dropped, since there is nowhere left to report it.
    private static func write(_ text: String) {
        try? OutputFile.standardError.write(text)
    }
}

/// Why some untrusted input could not be read. The layer that knows the file's name adds it.
@usableFromInline package struct InputError: Error, Hashable, Sendable, CustomStringConvertible {
    /// What is wrong, in lower case and without a full stop, so that it can follow a file's name.
    package var message: String
    package var file: String?
    /// Counts from 1. Nil where the input is not text, or the fault has no one place.
    package var line: Int?

    package init(_ message: String, file: String? = nil, line: Int? = nil) {
        self.message = message
        self.file = file
        self.line = line
    }

    /// Adds a file name to the error. A name that an inner layer already set is more precise, and is kept.
    package func located(in file: String) -> InputError {
        InputError(message, file: self.file ?? file, line: line)
    }

    /// The message with its line number, for outputs that show the file name separately.
    package var cause: String {
        guard let line else { return message }
        return "line \(line): \(message)"
    }

    /// The file, the line and the message.
    @usableFromInline package var description: String {
        guard let file else { return cause }
        return "\(file): \(cause)"
    }
}
